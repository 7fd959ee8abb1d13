//! Makes every line end in one line feed, the last too, so that line numbers in messages are right.

use std::io::{self, Read};

pub(super) struct LineFeeds<R> {
    inner: R,
    last: u8,
}

impl<R: Read> LineFeeds<R> {
    pub(super) fn new(inner: R) -> Self {
        Self { inner, last: b'\n' }
    }
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && !buffer.is_empty() {
            let length = self.inner.read(buffer)?;
            if length == 0 {
                buffer[0] = b'\n';
                return Ok(usize::from(!matches!(std::mem::replace(&mut self.last, b'\n'), b'\n' | b'\r')));
            }
            for index in 0..length {
                let byte = buffer[index];
                if (std::mem::replace(&mut self.last, byte), byte) != (b'\r', b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
        }
        Ok(kept)
    }
}
