//! Cuts a byte stream into messages. Real servers send text that an XML parser refuses: attributes
//! run together, missing quotes, no closing slash.

use std::str::FromStr;

/// A record with every field group is under 1.5 kB, and a nine-point calibration result about 1 kB.
const MESSAGE_BYTES_MAX: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Between,
    Inside {
        quoted: bool,
    },
    /// The scanner is in a stretch that has already been reported as unreadable.
    Skipping,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Scanned<'a> {
    Message(Message<'a>),
    Unreadable,
}

pub(crate) struct Scanner {
    buffer: [u8; MESSAGE_BYTES_MAX],
    length: usize,
    state: State,
}

impl Scanner {
    pub(crate) fn new() -> Self {
        Self { buffer: [0; MESSAGE_BYTES_MAX], length: 0, state: State::Between }
    }

    pub(crate) fn push(&mut self, byte: u8) -> Option<Scanned<'_>> {
        match (self.state, byte) {
            (State::Between | State::Skipping | State::Inside { quoted: false }, b'<') => {
                let cut_short = matches!(self.state, State::Inside { .. });
                self.state = State::Inside { quoted: false };
                self.length = 0;
                cut_short.then_some(Scanned::Unreadable)
            }
            (State::Inside { quoted: false }, b'>') | (State::Inside { .. }, b'\r' | b'\n') => {
                self.state = State::Between;
                Some(Scanned::Message(Message(&self.buffer[..self.length])))
            }
            (State::Inside { quoted }, _) if self.length < MESSAGE_BYTES_MAX => {
                self.buffer[self.length] = byte;
                self.length += 1;
                self.state = State::Inside { quoted: quoted != (byte == b'"') };
                None
            }
            (State::Skipping, b'\n') => {
                self.state = State::Between;
                None
            }
            (State::Skipping, _) => None,
            (State::Between, _) if byte.is_ascii_whitespace() => None,
            _ => {
                self.state = State::Skipping;
                Some(Scanned::Unreadable)
            }
        }
    }
}

/// What stood between the angle brackets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Message<'a>(&'a [u8]);

impl<'a> Message<'a> {
    pub(crate) fn tag(self) -> &'a [u8] {
        let text = self.0.trim_ascii_start();
        &text[..text.iter().take_while(|byte| is_name(byte)).count()]
    }

    /// Names and trimmed values, in the order sent.
    pub(crate) fn attributes(self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let equals = rest.iter().position(|&byte| byte == b'=')?;
            let before = rest[..equals].trim_ascii_end();
            let name = &before[before.len() - before.iter().rev().take_while(|byte| is_name(byte)).count()..];
            let after = rest[equals + 1..].trim_ascii_start().strip_prefix(b"\"")?;
            let mut value = &after[..after.iter().position(|&byte| byte == b'"')?];
            rest = &after[value.len() + 1..];
            // In `LY1="0.5 LV1="1"` the quote that seems to close one value opens the next.
            let next_is_value = rest.first().is_some_and(|byte| byte.is_ascii_digit() || *byte == b'-');
            if next_is_value
                && value.ends_with(b"=")
                && let Some(blank) = value.iter().rposition(u8::is_ascii_whitespace)
            {
                value = &value[..blank];
                rest = &after[blank..];
            }
            Some((name, value.trim_ascii()))
        })
    }

    pub(crate) fn value(self, name: &[u8]) -> Option<&'a [u8]> {
        self.attributes().find(|attribute| attribute.0 == name).map(|attribute| attribute.1)
    }
}

fn is_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

pub(crate) fn parse<T: FromStr>(value: &[u8]) -> Option<T> {
    str::from_utf8(value).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn scan(bytes: &[u8]) -> Vec<String> {
        let mut scanner = Scanner::new();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut seen = Vec::new();
        for &byte in bytes {
            match scanner.push(byte) {
                Some(Scanned::Message(message)) => {
                    let owned = message.0.to_vec().leak();
                    let message = Message(owned);
                    let pairs = message.attributes().map(|(name, value)| format!(" {}:{}", text(name), text(value)));
                    seen.push(text(message.tag()) + &pairs.collect::<String>());
                }
                Some(Scanned::Unreadable) => seen.push("?".into()),
                None => {}
            }
        }
        seen
    }

    #[test]
    fn the_quirks_of_real_servers_are_read() {
        let cases: [(&str, &[&str]); 8] = [
            (r#"<ACK ID="USER_DATA" VALUE="m1"DUR="0" />"#, &["ACK ID:USER_DATA VALUE:m1 DUR:0"]),
            ("<REC /><REC/>\r\n\r\n", &["REC", "REC"]),
            (r#"<UPDATE X = " 5 ">"#, &["UPDATE X:5"]),
            ("<CAL LY1=\"0.5 LV1=\"1\" />\r\n", &["CAL LY1:0.5 LV1:1"]),
            (r#"<REC USER="a > b, c=" CNT="1" />"#, &["REC USER:a > b, c= CNT:1"]),
            (r#"<REC CNT="1" <REC CNT="2" />"#, &["?", "REC CNT:2"]),
            ("HTTP/1.1 400\r\n<REC />", &["?", "REC"]),
            ("<REC CNT=\"1\r\n<REC CNT=\"2\" />", &["REC", "REC CNT:2"]),
        ];
        for (sent, read) in cases {
            assert_eq!(scan(sent.as_bytes()), read, "{sent}");
        }
    }

    #[test]
    fn an_endless_message_is_dropped_once_and_the_next_is_read() {
        let sent = format!("<REC USER=\"{}\" />\r\n<REC CNT=\"1\" />", "x".repeat(100_000));
        assert_eq!(scan(sent.as_bytes()), ["?", "REC CNT:1"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_garbage_costs_no_more_than_its_own_line(mut bytes in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"<>\"= /A1"[..])], 0..300,
        )) {
            bytes.extend(b"\r\n<REC CNT=\"7\" />");
            prop_assert_eq!(scan(&bytes).pop().unwrap(), "REC CNT:7");
        }
    }
}
