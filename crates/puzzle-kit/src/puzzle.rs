//! What every puzzle provides, and how to tell which puzzle a text holds.

use crate::{Options, ParseError, Solution, Status};

/// One part of one input: a question whose answer is a number.
///
/// The command, `cargo xtask run-all` and the benchmarks are written against this trait.
pub trait Puzzle: Clone + Send + Sync + 'static {
    /// The puzzle's name in commands and in JSON, such as `amphipod`.
    const NAME: &str;
    /// What its input holds, in the singular, such as `burrow`.
    const ITEM: &str;
    /// Whether an input holds any number of [`ITEM`](Self::ITEM)s, rather than one.
    const IS_LIST: bool = false;
    /// What a plan is measured in, such as `energy`.
    const UNIT: &str;
    /// Whether the best plan has the highest value, rather than the lowest.
    const MAXIMISES: bool = false;

    /// The steps that reach an answer.
    type Plan: Send;
    /// Why there is no such part, no answer, or no legal plan.
    type Error: std::error::Error + Send + Sync + 'static;

    /// The first line of `text` that is meant as this puzzle's input, even if it is faulty.
    fn recognise(text: &str) -> Option<&str>;

    /// Part 1 of the input in `text`.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or past the puzzle's limits.
    fn parse(text: &str) -> Result<Self, ParseError>;

    /// Part `number` of an input that [`parse`](Self::parse) returned.
    ///
    /// # Errors
    ///
    /// If this input has no such part.
    fn part(&self, number: u8) -> Result<Self, Self::Error>;

    /// The best plan, and the work that it took to find it.
    ///
    /// # Errors
    ///
    /// If the value of the plan does not fit in 64 bits. A search that gives up is no error, but
    /// [`Status::Stopped`].
    fn solve(&self, options: &Options) -> Result<Solution<Self::Plan>, Self::Error>;

    /// The value that [`solve`](Self::solve) claims for its `plan`.
    fn value(plan: &Self::Plan) -> u64;

    /// The value of `plan`, worked out by the rules alone.
    ///
    /// # Errors
    ///
    /// If the plan is illegal or incomplete.
    fn replay(&self, plan: &Self::Plan) -> Result<u64, Self::Error>;

    /// The answer to part `number` under the default options. A puzzle overrides this if it is
    /// faster without a plan.
    ///
    /// # Errors
    ///
    /// As for [`part`](Self::part) and [`solve`](Self::solve).
    fn answer(&self, number: u8) -> Result<Status<u64>, Self::Error> {
        let solution = self.part(number)?.solve(&Options::default())?;
        Ok(solution.status.map(|plan| Self::value(&plan)))
    }
}

/// The numbers of the parts that an input may have.
pub const PARTS: [u8; 2] = [1, 2];

/// How to recognise one puzzle's input, and what to call it in a message.
#[derive(Clone, Copy, Debug)]
pub struct InputKind {
    item: &'static str,
    is_list: bool,
    recognise: fn(&str) -> Option<&str>,
}

impl InputKind {
    /// The kind of input that `P` reads.
    #[must_use]
    pub const fn of<P: Puzzle>() -> Self {
        Self { item: P::ITEM, is_list: P::IS_LIST, recognise: P::recognise }
    }
}

impl std::fmt::Display for InputKind {
    /// `a burrow`, or `blueprints`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.is_list {
            true => write!(f, "{}s", self.item),
            false => write!(f, "a {}", self.item),
        }
    }
}

/// The one of `puzzles` whose `kind` of input `text` holds.
///
/// # Errors
///
/// If the text holds none of them, or more than one.
pub fn recognise<'a, T>(
    text: &str,
    puzzles: &'a [T],
    kind: impl Fn(&T) -> InputKind,
) -> Result<&'a T, ParseError> {
    let mut found = puzzles.iter().filter_map(|it| Some((it, (kind(it).recognise)(text)?)));
    match (found.next(), found.next()) {
        (Some((only, _)), None) => Ok(only),
        (Some((one, line)), Some((other, other_line))) => {
            let later = std::cmp::max_by_key(line, other_line, |line| line.as_ptr());
            let (one, other) = (kind(one), kind(other));
            let message = format!("this file has both {one} and {other}; give each its own");
            Err(ParseError::at(text, later, message))
        }
        (None, _) => {
            let items: Vec<&str> = puzzles.iter().map(|it| kind(it).item).collect();
            Err(ParseError::nothing_found(text, &items.join(" or ")))
        }
    }
}
