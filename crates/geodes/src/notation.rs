//! A build as text, such as `3 clay`: printed, and read back.

use std::fmt;

use nom::Parser;
use puzzle_kit::words::{end, number, word};

use crate::{Build, Mineral, ParseError};

impl Build {
    /// Reads `line`, a slice of `text`: a minute and a robot. Returns `None` if the line has another
    /// form.
    ///
    /// ```
    /// let line = "Minute 3: build clay robot";
    /// assert_eq!(geodes::Build::parse(line, line)?.unwrap().to_string(), "3 clay");
    /// # Ok::<(), geodes::ParseError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the minute is not a whole number.
    pub fn parse(text: &str, line: &str) -> Result<Option<Self>, ParseError> {
        match (word, word.map_opt(Mineral::from_name), end).parse(line) {
            Ok((_, (minute, robot, ()))) => Ok(Some(Self { minute: number(text, minute)?, robot })),
            Err(_) => Ok(None),
        }
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.minute, self.robot)
    }
}
