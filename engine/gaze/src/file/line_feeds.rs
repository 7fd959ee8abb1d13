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
                let line_is_open = !matches!(self.last, b'\n' | b'\r');
                self.last = b'\n';
                return Ok(usize::from(line_is_open));
            }
            for index in 0..length {
                let byte = buffer[index];
                let ends_crlf = self.last == b'\r' && byte == b'\n';
                self.last = byte;
                if !ends_crlf {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
            }
        }
        Ok(kept)
    }
}
