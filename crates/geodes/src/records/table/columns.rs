//! Which columns of a table hold the robots, the minute and the stock.
//!
//! Names narrow the choice, and the numbers settle it: robot counts stay the same from one minute
//! to the next, or one of them rises by one.

use super::line::Label;
use crate::{Factory, Mineral};

/// Four columns: the one for ore, for clay, for obsidian and for geodes.
pub type Group = [usize; 4];

/// The index of each column that has a use.
pub struct Columns {
    pub robots: Group,
    pub stock: Option<Group>,
    pub minute: Option<usize>,
    pub blueprint: Option<usize>,
}

impl Columns {
    /// The columns of `rows`, or `None` if no four of them behave like robot counts.
    ///
    /// `labels` are the columns' names in order, if they have any. They need not start at the
    /// first column.
    pub fn find(rows: &[&[i32]], labels: &[Label]) -> Option<Self> {
        let mut widths: Vec<usize> = rows.iter().map(|row| row.len()).collect();
        let width = *widths.select_nth_unstable((rows.len() - 1) / 2).1;
        let rows: Vec<&[i32]> = rows.iter().copied().filter(|row| row.len() >= width).collect();
        let forwards = Mineral::ALL.map(Label::Amount);
        let backwards = [3, 2, 1, 0].map(|at| forwards[at]);
        let named = Self::most_regular(&rows, width, &[&labels[..labels.len().min(width)]]);
        let mut best =
            named.or_else(|| Self::most_regular(&rows, width, &[&forwards, &backwards]))?;

        let steps = |column: usize| {
            rows.windows(2).map(move |pair| i64::from(pair[1][column]) - i64::from(pair[0][column]))
        };
        let mostly = |count: usize| 4 * count >= 3 * (rows.len() - 1);
        let counts_minutes = |&column: &usize| {
            // Among robots and stock, only a column that rises by exactly one is the minute.
            let is_step = |&step: &i64| step == 1 || (step > 1 && width == 5);
            !best.robots.contains(&column) && mostly(steps(column).filter(is_step).count())
        };
        best.minute = match best.minute {
            // A column of the minutes that are left says no more than the order of the rows.
            Some(column)
                if rows.len() > 1 && mostly(steps(column).filter(|&it| it == -1).count()) =>
            {
                None
            }
            Some(column) => Some(column),
            None => {
                [0, width - 1].into_iter().filter(|_| !width.is_multiple_of(4)).find(counts_minutes)
            }
        };
        Some(best)
    }

    /// The choice of columns in which the robots change most like robots, among all places where one
    /// of the `namings` fits. `None` if even there over a quarter of the changes are irregular.
    fn most_regular(rows: &[&[i32]], width: usize, namings: &[&[Label]]) -> Option<Self> {
        const MAX_COLUMNS_AHEAD: usize = 12;
        let choices = namings.iter().flat_map(|labels| {
            let offsets = (0..=MAX_COLUMNS_AHEAD).filter(|offset| offset + labels.len() <= width);
            offsets.flat_map(|offset| Self::choices(labels, offset))
        });
        // An unusual start counts as much as one wrong row. In a tie the first choice stands.
        let best = choices.min_by_key(|choice| {
            let is_unusual = choice.robots_in(rows[0]) != Factory::USUAL.robots.map(i64::from);
            choice.irregular_steps(rows) + 2 * usize::from(is_unusual)
        })?;
        (4 * best.irregular_steps(rows) <= rows.len()).then_some(best)
    }

    /// The ways to read columns with these `labels`, the first of which is in column `offset`.
    fn choices(labels: &[Label], offset: usize) -> Vec<Self> {
        let nth = |wanted: Label, n: usize| {
            (offset..).zip(labels).filter(|(_, label)| **label == wanted).nth(n).map(|(at, _)| at)
        };
        let group = |label: fn(Mineral) -> Label, n: usize| -> Option<Group> {
            let [ore, clay, obsidian, geode] = Mineral::ALL.map(|it| nth(label(it), n));
            Some([ore?, clay?, obsidian?, geode?])
        };
        let (first, second) = (group(Label::Amount, 0), group(Label::Amount, 1));
        let groups = match group(Label::Robots, 0) {
            Some(robots) => vec![(Some(robots), first)],
            None => vec![(first, second), (second, first)],
        };
        let (minute, blueprint) = (nth(Label::Minute, 0), nth(Label::Blueprint, 0));
        let columns = |(robots, stock): (Option<Group>, Option<Group>)| {
            Some(Self { robots: robots?, stock, minute, blueprint })
        };
        groups.into_iter().filter_map(columns).collect()
    }

    /// How many numbers a row must have.
    pub fn width(&self) -> usize {
        let all = self.robots.into_iter().chain(self.stock.into_iter().flatten());
        all.chain(self.minute).chain(self.blueprint).max().unwrap_or(0) + 1
    }

    pub fn robots_in(&self, row: &[i32]) -> [i64; 4] {
        self.robots.map(|column| row[column].into())
    }

    /// How often the robots change otherwise than by one new robot. Going back to the first row's
    /// robots begins another plan, and does not count.
    fn irregular_steps(&self, rows: &[&[i32]]) -> usize {
        let first = self.robots_in(rows[0]);
        let is_irregular = |pair: &&[&[i32]]| {
            let (before, after) = (self.robots_in(pair[0]), self.robots_in(pair[1]));
            after != first && crate::records::new_robot(before, after).is_err()
        };
        rows.windows(2).filter(is_irregular).count()
    }
}
