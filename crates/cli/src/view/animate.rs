//! Playing a plan in the terminal.

use std::io::{self, Write};
use std::time::Duration;

use crossterm::terminal::{self, Clear, ClearType, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use super::Explanation;
use crate::interrupt::is_interrupted;

const MAX_PAUSE: Duration = Duration::from_millis(600);
/// Long plans speed up, so that none takes longer than this.
const MAX_DURATION: Duration = Duration::from_secs(12);
const LAST_PAUSE: Duration = Duration::from_millis(1500);

/// The alternate screen, which is left again however the animation ends.
struct Screen;

impl Screen {
    fn enter() -> io::Result<Self> {
        let screen = Self;
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap)?;
        Ok(screen)
    }

    fn show(&self, picture: &str) -> io::Result<()> {
        // Cursor commands must get through even where colours are stripped.
        queue!(io::stdout(), cursor::MoveTo(0, 0))?;
        for line in picture.lines() {
            write!(anstream::stdout(), "{line}")?;
            queue!(io::stdout(), Clear(ClearType::UntilNewLine), cursor::MoveToNextLine(1))?;
        }
        execute!(io::stdout(), Clear(ClearType::FromCursorDown))
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), EnableLineWrap, cursor::Show, LeaveAlternateScreen);
    }
}

/// Plays `plan`, and says whether it got to the end without Ctrl-C.
pub fn play(plan: &Explanation) -> io::Result<bool> {
    let screen = Screen::enter()?;
    let pause = MAX_PAUSE.min(MAX_DURATION / plan.steps.len().max(1) as u32);
    for shown in 1..=plan.steps.len() {
        let height = terminal::size().map_or(24, |(_, rows)| usize::from(rows));
        let room = if plan.replaces {
            1
        } else {
            height.saturating_sub(plan.heading.lines().count() + 1).max(1)
        };
        screen.show(&format!(
            "{}\n{}",
            plan.heading,
            plan.steps[shown.saturating_sub(room)..shown].join("\n")
        ))?;
        if !wait(if shown == plan.steps.len() { LAST_PAUSE } else { pause }) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Sleeps for `pause`, and returns `false` early at Ctrl-C.
fn wait(pause: Duration) -> bool {
    const SLICES: u32 = 20;
    (0..SLICES).all(|_| {
        std::thread::sleep(pause / SLICES);
        !is_interrupted()
    })
}
