//! Reads a camera on a thread of its own, and keeps only the newest frame. A driver queues frames, so reading them
//! between the work on each would fall behind.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::fault::CameraFault;
use super::frame::{Camera, Frame};

pub(crate) type OpenCamera = Arc<dyn Fn() -> Result<Box<dyn Camera>, CameraFault> + Send + Sync>;

/// Dropping it closes the camera, at its next frame.
pub(crate) struct Capture {
    shared: Arc<Shared>,
    thread: JoinHandle<()>,
}

#[derive(Default)]
struct Shared {
    slot: Mutex<Slot>,
    filled: Condvar,
}

#[derive(Default)]
struct Slot {
    newest: Option<Result<Frame, CameraFault>>,
    name: Option<String>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Slot> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Capture {
    pub(crate) fn start(open: OpenCamera) -> std::io::Result<Self> {
        let shared = Arc::<Shared>::default();
        let weak = Arc::downgrade(&shared);
        let thread = thread::Builder::new().name("camera".into()).spawn(move || {
            zr_profiling::name_thread("camera");
            if let Err(fault) = read_until_dropped(&open, &weak) {
                hand_over(&weak, Err(fault));
            }
        })?;
        Ok(Self { shared, thread })
    }

    /// Given once, when the camera has been opened.
    pub(crate) fn take_name(&self) -> Option<String> {
        self.shared.lock().name.take()
    }

    /// Waits for a frame that has not been taken yet. A fault is the last thing that comes.
    pub(crate) fn newest(&self, timeout: Duration) -> Result<Option<Frame>, CameraFault> {
        let had_ended = self.thread.is_finished();
        let waited = self.shared.filled.wait_timeout_while(self.shared.lock(), timeout, |slot| slot.newest.is_none());
        match waited.unwrap_or_else(PoisonError::into_inner).0.newest.take() {
            None if had_ended => Err(CameraFault::Other("its driver broke off".into())),
            newest => newest.transpose(),
        }
    }
}

fn read_until_dropped(open: &OpenCamera, shared: &Weak<Shared>) -> Result<(), CameraFault> {
    let mut camera = open()?;
    if let Some(shared) = shared.upgrade() {
        shared.lock().name = Some(camera.name());
    }
    while shared.strong_count() > 0 {
        hand_over(shared, Ok(camera.next_frame()?));
    }
    Ok(())
}

fn hand_over(shared: &Weak<Shared>, newest: Result<Frame, CameraFault>) {
    if let Some(shared) = shared.upgrade() {
        shared.lock().newest = Some(newest);
        shared.filled.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver, Sender};

    use super::*;
    use crate::Picture;

    /// Gives a frame for each time that it is sent, and says each time that it is asked for one.
    struct Scripted(Receiver<f64>, Sender<()>);

    impl Camera for Scripted {
        fn name(&self) -> String {
            "scripted".into()
        }

        fn next_frame(&mut self) -> Result<Frame, CameraFault> {
            self.1.send(()).unwrap();
            let captured_s = self.0.recv().map_err(|_| CameraFault::Unplugged)?;
            Ok(Frame::new(Picture::from_rgb([1, 1], vec![0; 3]).unwrap(), captured_s))
        }
    }

    fn scripted() -> (Capture, Sender<f64>, Receiver<()>) {
        let (times, coming) = mpsc::channel();
        let (asks, asked) = mpsc::channel();
        let camera = Mutex::new(Some(Scripted(coming, asks)));
        let capture = Capture::start(Arc::new(move || Ok(Box::new(camera.lock().unwrap().take().unwrap()))));
        (capture.unwrap(), times, asked)
    }

    #[test]
    fn only_the_newest_frame_is_taken_and_then_the_fault() {
        let (capture, times, asked) = scripted();
        [1.0, 2.0, 3.0].into_iter().try_for_each(|time_s| times.send(time_s)).unwrap();
        assert_eq!(asked.iter().take(4).count(), 4);
        let newest = |timeout| capture.newest(timeout).map(|frame| frame.map(|frame| frame.captured_s));
        assert_eq!([newest(Duration::ZERO), newest(Duration::ZERO)], [Ok(Some(3.0)), Ok(None)]);
        drop(times);
        assert_eq!(newest(Duration::from_secs(30)), Err(CameraFault::Unplugged));
    }

    #[test]
    fn dropping_the_capture_closes_the_camera() {
        let (capture, times, asked) = scripted();
        asked.recv().unwrap();
        drop(capture);
        times.send(1.0).unwrap();
        assert_eq!(asked.recv_timeout(Duration::from_secs(30)), Err(mpsc::RecvTimeoutError::Disconnected));
    }
}
