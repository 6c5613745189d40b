//! Tables with the number of robots of each kind in each minute.
//!
//! ```text
//! [1, 0, 0, 0]      minute,ore,clay,obsidian,geode      Minute 3: ore=1 clay=1 obsidian=0 geode=0
//! [1, 1, 0, 0]      3,1,1,0,0                           | 3 | clay | 1 | 1 | 0 | 0 |
//! ```

mod columns;
mod line;

use puzzle_kit::text::is_blank;

use super::headings::is_title;
use super::words::{is_any, words};
use super::{Entry, Form, Order, Record, Tally};
use crate::ParseError;
use columns::Columns;
use line::{Header, Label, Line};

/// Fewer rows than this are taken for notes, unless they have a header.
const MIN_ROWS: usize = 3;
/// A table with this many numbers in a line has its minutes across, and its robots down.
const MIN_MINUTES_ACROSS: usize = 20;

/// Rows that belong together, and may hold several plans.
#[derive(Default)]
struct Block<'a> {
    header: Option<Header>,
    /// Whether the header stands above these rows, and is not left over from an earlier block.
    has_own_header: bool,
    rows: Vec<Line<'a>>,
    /// The first line beside a row that is meant as a row, and is none.
    faulty_row: Option<&'a str>,
}

/// The tables in these numbered `lines` of `text`. Rows of numbers that do not behave like robot
/// counts are notes.
pub fn tables<'a>(
    text: &'a str,
    lines: impl Iterator<Item = (usize, &'a str)>,
    tally: &mut Tally,
) -> Result<Vec<Record>, ParseError> {
    let (mut tables, mut block) = (Vec::new(), Block::default());
    let mut lines = lines.flat_map(split_list).peekable();
    // The line before this one, unless that was a row.
    let mut note: Option<Line> = None;
    while let Some(mut line) = lines.next() {
        let last_row = block.rows.last();
        // A line that reads like a header or a title is only a note if the counts run on past it.
        let is_mid_plan = last_row.zip(lines.peek()).is_some_and(|(last, next)| {
            is_step(last, next) && counts(last) != counts(&block.rows[0])
        });
        if let Some(numbers) = block.header.as_ref().and_then(|it| it.numbers_by_cell(line.text)) {
            line.numbers = numbers;
        } else if let Some(header) = Header::new(&line, note.as_ref()).filter(|_| !is_mid_plan) {
            // A long table may repeat its header.
            if block.header.as_ref().is_none_or(|old| old.labels != header.labels) {
                block.finish(text, &mut tables, tally)?;
                block.header = Some(header);
            }
            block.has_own_header = true;
            continue;
        } else if !is_row(&line, [last_row, lines.peek()]) {
            let above = last_row.filter(|_| note.is_none());
            let below = lines.peek().filter(|next| is_row(next, [None, None]));
            if is_title(line.text) && !is_mid_plan {
                block.finish(text, &mut tables, tally)?;
            } else if above.into_iter().chain(below).any(|row| is_faulty_row(&line, row)) {
                block.faulty_row.get_or_insert(line.text);
            }
            note = Some(line);
            continue;
        } else if note.is_some() && last_row.is_some_and(|last| is_new_layout(last, &line)) {
            block.finish(text, &mut tables, tally)?;
            block.header = None;
        }
        tally.count(text, line.text)?;
        block.rows.push(line);
        note = None;
    }
    block.finish(text, &mut tables, tally)?;
    Ok(tables)
}

/// One line, or one for each inner list of a line such as `[[1, 0, 0, 0], [1, 0, 0, 0], …]`.
fn split_list((number, text): (usize, &str)) -> impl Iterator<Item = Line<'_>> {
    let is_closing = |c: char| matches!(c, ']' | ')' | '}');
    let is_counts = |part: &str| Line::new(number, part).numbers.len() == 4;
    let lists = text.split_inclusive(is_closing).take(3).filter(|it| it.ends_with(is_closing));
    // Two lists in a line are one minute's robots and stock.
    let is_list = lists.filter(|it| is_counts(it)).count() == 3;
    text.split(move |c| is_list && is_closing(c)).map(move |part| Line::new(number, part))
}

/// Whether `line` is a row of a table rather than a note, given the rows that may be its neighbours.
fn is_row(line: &Line, neighbours: [Option<&Line>; 2]) -> bool {
    let is_stock_only = line.stock_at.is_some() && line.robots_at.is_none();
    if line.numbers.len() < 4 || is_stock_only {
        return false;
    }
    if is_title(line.text) {
        // Every row may begin with its blueprint, as in `Blueprint 2, minute 3: [1, 1, 0, 0]`.
        return line.labels.contains(&Label::Minute) && line.stray_word.is_none();
    }
    let Some(stray_word) = line.stray_word else { return true };
    // Other words are fine if the rows around have them too, or if it continues their minutes or
    // their counts.
    let starts_with_number = |line: &Line| {
        line.text.find(char::is_alphanumeric) == line.text.find(|c: char| c.is_ascii_digit())
    };
    let is_like = |other: &Line| {
        other.numbers.len() >= 4
            && (other.stray_word == Some(stray_word)
                || starts_with_number(line) && other.numbers[0].abs_diff(line.numbers[0]) == 1)
    };
    let fits_between =
        matches!(neighbours, [Some(a), Some(b)] if is_step(a, line) && is_step(line, b));
    !words(line.text).any(|word| is_any(word, &["cost", "costs"]))
        && (fits_between || neighbours.into_iter().flatten().any(is_like))
}

/// The last four numbers of `line`, which in most tables are the robots.
fn counts(line: &Line) -> Option<[i64; 4]> {
    line.numbers.last_chunk().map(|numbers: &[i32; 4]| numbers.map(i64::from))
}

/// Whether the [`counts`] of two lines could be those of one minute and the next.
fn is_step(before: &Line, after: &Line) -> bool {
    counts(before).zip(counts(after)).is_some_and(|(a, b)| super::new_robot(a, b).is_ok())
}

/// Whether `line`, which is no row, is meant as one like the `row` beside it, but has a number
/// missing or mistyped. Skipping it as a note would move every later build by a minute.
fn is_faulty_row(line: &Line, row: &Line) -> bool {
    let delimiters = |line: &Line| line.text.matches([',', ';', '|', '\t']).count();
    let is_laid_out_alike = delimiters(row) >= 3 && delimiters(line) == delimiters(row);
    let is_summary = words(line.text).any(|word| is_any(word, &["total", "sum", "final", "max"]));
    let is_mostly_numbers = words(line.text).all(|word| word.chars().count() == 1)
        || (is_laid_out_alike && words(line.text).count() <= 2 && !is_summary);
    // A header such as `t r1 r2 r3 r4` has a word for every column.
    let is_header = words(line.text).count() >= row.numbers.len();
    line.numbers.len() >= 2 && line.stock_at.is_none() && is_mostly_numbers && !is_header
}

/// Whether `row`, which comes after a note, begins a table with other columns than the `last` row.
fn is_new_layout(last: &Line, row: &Line) -> bool {
    let sum = |line: &Line| line.numbers.iter().map(|&it| i64::from(it)).sum::<i64>();
    last.numbers.len() != row.numbers.len() && 2 * sum(row) < sum(last)
}

impl Block<'_> {
    /// Adds the plans in this block to `tables`, and empties it. The header stays in force.
    fn finish(
        &mut self,
        text: &str,
        tables: &mut Vec<Record>,
        tally: &mut Tally,
    ) -> Result<(), ParseError> {
        let rows = std::mem::take(&mut self.rows);
        if rows.first().is_some_and(|row| row.numbers.len() >= MIN_MINUTES_ACROSS) {
            for same_width in rows.chunk_by(|a, b| a.numbers.len() == b.numbers.len()) {
                // A fifth line numbers the minutes.
                let height = if same_width.len() % 4 == 0 { 4 } else { 5 };
                for (rows, labels) in same_width.chunks(height).map(transposed) {
                    rows.iter().try_for_each(|row| tally.count(text, row.text))?;
                    self.add_plans(&rows, &labels, text, tables)?;
                }
            }
        } else if rows.len() >= if self.has_own_header { 1 } else { MIN_ROWS } {
            let labels: &[Label] = match &self.header {
                _ if rows[0].names_all_minerals() => &rows[0].labels,
                Some(header) => &header.labels,
                None => &[],
            };
            self.add_plans(&rows, labels, text, tables)?;
        }
        self.has_own_header &= rows.is_empty();
        self.faulty_row = None;
        Ok(())
    }

    fn add_plans(
        &self,
        rows: &[Line],
        labels: &[Label],
        text: &str,
        tables: &mut Vec<Record>,
    ) -> Result<(), ParseError> {
        let refuse =
            |row: &str, cause: String| ParseError::at(text, row.trim_matches(is_blank), cause);
        let numbers: Vec<&[i32]> = rows.iter().map(|row| &*row.numbers).collect();
        let Some(columns) = Columns::find(&numbers, labels) else { return Ok(()) };
        let narrow_row = rows.iter().find(|row| row.numbers.len() < columns.width());
        if let Some(row) = self.faulty_row.or(narrow_row.map(|row| row.text)) {
            return Err(refuse(
                row,
                format!("expected {} whole numbers in this row", columns.width()),
            ));
        }

        let has_builds = self.header.as_ref().is_some_and(|header| header.has_builds);
        let form = Form::Table { has_minutes: columns.minute.is_some() };
        let first_robots = columns.robots_in(&rows[0].numbers);
        let mut plans: Vec<Record> = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            let (at, robots) =
                (|column: usize| row.numbers[column], columns.robots_in(&row.numbers));
            let robots_of = |row: &Line| columns.robots_in(&row.numbers);
            let minute = match (columns.minute, plans.last().and_then(|it| it.entries.last())) {
                (Some(column), _) => u32::try_from(at(column))
                    .map_err(|_| refuse(row.text, "a minute cannot be negative".into()))?,
                (None, None) => 1,
                // Without minutes, another plan begins where the robots go back to the first row's.
                // A single such row among later ones is a mistake instead.
                (None, Some(last)) => {
                    let starts_again = robots == first_robots
                        && last.robots != Some(robots)
                        && rows
                            .get(index + 1)
                            .is_some_and(|next| super::new_robot(robots, robots_of(next)).is_ok());
                    if starts_again { 1 } else { last.minute + 1 }
                }
            };
            let order = |robot| Order { robot, paid: None, line: row.number };
            let entry = Entry {
                minute,
                line: row.number,
                orders: row.build.filter(|_| has_builds).map(order).into_iter().collect(),
                robots: Some(robots),
                stock: columns.stock.map_or([None; 4], |group| group.map(|it| Some(at(it).into()))),
                ..Entry::default()
            };
            let earlier = plans.last().map(Record::last).filter(|last| last.minute < minute);
            if leaves_builds_undated(earlier, &entry) {
                let cause = "the minutes before this row are left out, and several robots are new \
                             in it, so it is not known when each was built";
                return Err(refuse(row.text, cause.into()));
            }
            super::append(&mut plans, form, entry, false)
                .map_err(|cause| refuse(row.text, cause))?;
            if let Some((plan, column)) = plans.last_mut().zip(columns.blueprint) {
                plan.blueprint = Some(at(column).unsigned_abs());
            }
        }
        tables.extend(plans);
        Ok(())
    }
}

/// Whether `entry` has several more robots than the `earlier` one, or than the usual start, and
/// enough minutes are left out between them to have built those.
fn leaves_builds_undated(earlier: Option<&Entry>, entry: &Entry) -> bool {
    let total = |entry: &Entry| entry.robots.into_iter().flatten().sum::<i64>();
    let (minute, robots) = earlier.map_or((0, 1), |earlier| (earlier.minute, total(earlier)));
    (2..=i64::from(entry.minute - minute)).contains(&(total(entry) - robots))
}

/// The rows and labels of a table that has a line for each kind of robot and a column for each
/// minute.
fn transposed<'a>(lines: &[Line<'a>]) -> (Vec<Line<'a>>, Vec<Label>) {
    let minutes = lines.iter().map(|line| line.numbers.len()).max().unwrap_or(0);
    let row = |minute: usize| Line {
        text: lines[0].text,
        number: lines[0].number,
        numbers: lines.iter().filter_map(|it| it.numbers.get(minute).copied()).collect(),
        ..Line::default()
    };
    let labels = lines.iter().filter_map(|line| line.labels.first().copied());
    ((0..minutes).map(row).collect(), labels.collect())
}
