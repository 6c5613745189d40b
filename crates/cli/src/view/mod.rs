//! Showing plans in the terminal.

pub mod animate;
pub mod table;

use anstyle::Style;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// A plan, ready to be printed or played.
pub struct Explanation {
    /// Stays on the screen throughout.
    pub heading: String,
    pub steps: Vec<String>,
    /// Whether each step replaces the last, or is a line below it.
    pub replaces: bool,
    /// Follows the last step.
    pub ending: String,
}
