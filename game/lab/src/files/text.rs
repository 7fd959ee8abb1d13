//! Reads and writes text files, and compares text that people have typed.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Take, Write};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::fault::Fault;

/// Far longer than any line that this program writes.
pub(super) const LINE_BYTES_MAX: u64 = 64 * 1024;

/// Reads UTF-8, or UTF-16 with its byte order mark.
pub fn read_text(path: &Path, megabytes_max: u64) -> io::Result<String> {
    let file = File::open(path)?;
    let mut text = String::new();
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    match decoded.take((megabytes_max << 20) + 1).read_to_string(&mut text) {
        Ok(length) if length as u64 > megabytes_max << 20 => {
            Err(io::Error::new(ErrorKind::InvalidData, format!("it is larger than {megabytes_max} MB")))
        }
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(io::Error::new(ErrorKind::InvalidData, "it is not UTF-8 text"))
        }
        read => read.map(|_| text),
    }
}

/// Fails if the file is there already.
pub(crate) fn write_new(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    File::create_new(path).and_then(|mut file| file.write_all(bytes.as_ref())).map_err(|it| Fault::unwritable(path, it))
}

/// Names that were typed alike but for letter case, Unicode form or a full stop share this key.
pub(crate) fn name_key(name: &str) -> String {
    name.nfkc().collect::<String>().trim().trim_end_matches('.').to_lowercase()
}

/// Keeps a spreadsheet from taking the text for a formula.
pub(crate) fn as_text_cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

/// The file without a last line that a crash or a full disk cut short.
pub(crate) fn whole_lines(path: &Path) -> Result<Take<File>, Fault> {
    let open = || -> io::Result<_> {
        let mut file = File::open(path)?;
        let mut tail = Vec::new();
        let start = file.metadata()?.len().saturating_sub(LINE_BYTES_MAX);
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut tail)?;
        file.rewind()?;
        Ok(file.take(start + tail.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last as u64 + 1)))
    };
    open().map_err(|error| Fault::new(path, error))
}

/// A CRC-32 that ignores white space, which an editor or git may change.
pub(crate) fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    for word in text.split_whitespace() {
        crc.update(word.as_bytes());
    }
    crc.sum()
}
