//! Fetches the models on a thread of its own. It is all in this crate that uses the network.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig, TlsProvider};

use crate::models::{FILES, ModelFile};

const ANSWER_WITHIN: Duration = Duration::from_secs(15);
const FILE_WITHIN: Duration = Duration::from_secs(300);

pub struct Download {
    bytes_done: Arc<AtomicU64>,
    bytes: u64,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Download {
    /// Fetches each model that `folder` lacks from `server`, such as [`MODELS_ADDRESS`](crate::MODELS_ADDRESS).
    /// A file is kept only if it has the expected SHA-256.
    pub fn start(server: &str, folder: &Path) -> io::Result<Self> {
        Self::of_files(FILES.into(), server.into(), folder.into())
    }

    fn of_files(files: Vec<ModelFile>, server: String, folder: PathBuf) -> io::Result<Self> {
        let bytes = files.iter().map(|file| file.bytes).sum();
        let bytes_done = Arc::<AtomicU64>::default();
        let progress = bytes_done.clone();
        let work = move || files.iter().try_for_each(|file| provide(file, &server, &folder, &progress));
        Ok(Self { bytes_done, bytes, thread: Some(thread::Builder::new().name("download".into()).spawn(work)?) })
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        (self.bytes_done.load(Relaxed) as f32 / self.bytes as f32).min(1.0)
    }

    /// Given once, when it has ended.
    pub fn take_outcome(&mut self) -> Option<io::Result<()>> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?;
        Some(ended.join().unwrap_or_else(|_| Err(io::Error::other("it broke off"))))
    }
}

fn provide(file: &ModelFile, server: &str, folder: &Path, progress: &AtomicU64) -> io::Result<()> {
    if file.read(folder).is_ok() {
        progress.fetch_add(file.bytes, Relaxed);
        return Ok(());
    }
    let bytes = fetch(file, server, progress).map_err(|error| io::Error::other(format!("{}: {error}", file.name)))?;
    save(&bytes, folder, file.name).map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))
}

fn fetch(file: &ModelFile, server: &str, progress: &AtomicU64) -> io::Result<Vec<u8>> {
    let tls = TlsConfig::builder().provider(TlsProvider::NativeTls).root_certs(RootCerts::PlatformVerifier).build();
    let request = ureq::get(file.address(server)).config().tls_config(tls);
    let request = request.timeout_connect(Some(ANSWER_WITHIN)).timeout_global(Some(FILE_WITHIN)).build();
    // One byte too many shows that an answer is too long, however long that is.
    let mut body = request.call().map_err(ureq::Error::into_io)?.into_body().into_reader().take(file.bytes + 1);
    let mut bytes = Vec::new();
    while let count @ 1.. = body.by_ref().take(1 << 14).read_to_end(&mut bytes)? {
        progress.fetch_add(count as u64, Relaxed);
    }
    if file.is(&bytes) { Ok(bytes) } else { Err(io::Error::other("what came is not the expected file")) }
}

/// The file appears whole or not at all.
fn save(bytes: &[u8], folder: &Path, name: &str) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(folder.join(name))?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;

    use super::*;

    const ABC: ModelFile = ModelFile {
        name: "abc.tflite",
        bytes: 3,
        sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
        generation: 7,
    };

    /// A server that gives one answer, and then the request's first line.
    fn server(answer: &'static str) -> (String, JoinHandle<String>) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = format!("http://{}/assets/", listener.local_addr().unwrap());
        let serve = move || {
            let (mut stream, _) = listener.accept().unwrap();
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            stream.write_all(format!("HTTP/1.1 {answer}").as_bytes()).unwrap();
            request[0].clone()
        };
        (address, thread::spawn(serve))
    }

    fn download(server: &str, folder: &Path) -> Result<f32, String> {
        let mut download = Download::of_files(vec![ABC], server.into(), folder.into()).unwrap();
        loop {
            match download.take_outcome() {
                Some(outcome) => return outcome.map(|()| download.share_done()).map_err(|error| error.to_string()),
                None => thread::sleep(Duration::from_millis(2)),
            }
        }
    }

    #[test]
    fn a_sound_file_replaces_a_damaged_one_and_is_fetched_only_once() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(ABC.name), "abd").unwrap();
        let (address, request) = server("200 OK\r\nContent-Length: 3\r\n\r\nabc");
        assert_eq!(download(&address, folder.path()), Ok(1.0));
        assert_eq!(request.join().unwrap(), "GET /assets/abc.tflite?generation=7 HTTP/1.1");
        assert_eq!(ABC.read(folder.path()).unwrap(), b"abc");
        assert_eq!(download("no address", folder.path()), Ok(1.0));
    }

    #[test]
    fn a_wrong_long_cut_or_refused_answer_leaves_no_file() {
        let answers = [
            ("200 OK\r\nContent-Length: 3\r\n\r\nabd", "not the expected file"),
            ("200 OK\r\nContent-Length: 9999999999\r\n\r\nabcd", "not the expected file"),
            ("200 OK\r\nContent-Length: 3\r\n\r\nab", "disconnected"),
            ("404 Not Found\r\nContent-Length: 0\r\n\r\n", "404"),
        ];
        for (answer, cause) in answers {
            let folder = tempfile::tempdir().unwrap();
            let error = download(&server(answer).0, folder.path()).unwrap_err();
            assert!(error.starts_with("abc.tflite: ") && error.contains(cause), "{error}");
            assert_eq!(folder.path().read_dir().unwrap().count(), 0);
        }
    }
}
