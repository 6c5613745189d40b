//! The prices at which a state is worth least, as a linear programme.
//!
//! For each number of minutes left, n, there are four variables: the profit of that minute's best
//! build, and for each mineral the sum of its prices from n minutes left to the end. A price is then
//! the difference of two sums, and each constraint touches only three neighbouring minutes.

use clarabel::algebra::CscMatrix;
use clarabel::solver::{DefaultSettings, DefaultSolver, IPSolver, SupportedConeT};

use crate::tuned::state::{MINED, State};
use crate::{Blueprint, Mineral};

/// About how much memory the solver takes for each minute.
pub const BYTES_PER_MINUTE: usize = 6 << 10;

/// The error that the solver may leave. That is under one geode in the largest answer.
const TOLERANCE: f64 = 1e-6;

/// The place of the profit among a minute's variables. The sums have their minerals' places.
const PROFIT: usize = 3;

/// Good prices of ore, clay and obsidian for 1, 2 … minutes left, up to those of `state`.
///
/// Nothing depends on their being right but the speed of the search.
pub fn lowest_for(blueprint: &Blueprint, state: &State<u128>) -> Vec<[f64; 3]> {
    let minutes = state.left() as usize;
    if minutes == 0 {
        return Vec::new();
    }
    let mut programme = Programme::new(minutes);
    for left in 1..=minutes {
        let price = |mineral: Mineral, left: usize, factor: f64| {
            [(left, mineral as usize, factor), (left.saturating_sub(1), mineral as usize, -factor)]
        };
        for mineral in MINED {
            // A price never rises as time passes.
            let fall = [price(mineral, left, 1.0), price(mineral, left - 1, -1.0)];
            programme.at_least(0.0, fall.into_iter().flatten());
        }
        programme.at_least(0.0, [(left, PROFIT, 1.0)]);
        for robot in Mineral::ALL {
            // The profit and a robot's cost add up to its worth, or more.
            let cost = MINED.map(|it| price(it, left, blueprint.cost(robot)[it].into()));
            let terms = cost.into_iter().flatten().chain([(left, PROFIT, 1.0)]);
            if robot == Mineral::Geode {
                programme.at_least((left - 1) as f64, terms);
            } else {
                let worth = (left.saturating_sub(2), robot as usize, -1.0);
                programme.at_least(0.0, terms.chain([worth]));
            }
        }
        programme.minimise((left, PROFIT, 1.0));
    }
    for mineral in MINED {
        // A crumb of stock keeps the price of a mineral that the state lacks from growing without end.
        let (stock, robots) = (f64::from(state.stock(mineral)) + 1e-3, state.robots(mineral));
        programme.minimise((minutes, mineral as usize, stock));
        programme.minimise((
            minutes.saturating_sub(1),
            mineral as usize,
            f64::from(robots) - stock,
        ));
    }
    let sums = programme.solve();
    let sum = |left: usize, mineral: usize| variable(left, mineral).map_or(0.0, |at| sums[at]);
    (1..=minutes).map(|left| [0, 1, 2].map(|it| sum(left, it) - sum(left - 1, it))).collect()
}

/// A variable, as the minutes left and its place among that minute's four, and its coefficient.
type Term = (usize, usize, f64);

/// Where the solver has a variable. With no minutes left there is none: everything is zero.
fn variable(left: usize, place: usize) -> Option<usize> {
    Some(4 * left.checked_sub(1)? + place)
}

/// A linear programme in the solver's form: minimise `objective · x` where `matrix x ≤ limits`.
#[derive(Default)]
struct Programme {
    objective: Vec<f64>,
    /// The row, the column and the value of each entry of the matrix.
    matrix: (Vec<usize>, Vec<usize>, Vec<f64>),
    limits: Vec<f64>,
}

impl Programme {
    fn new(minutes: usize) -> Self {
        Self { objective: vec![0.0; 4 * minutes], ..Self::default() }
    }

    /// Adds a term to the objective.
    fn minimise(&mut self, (left, place, coefficient): Term) {
        variable(left, place).into_iter().for_each(|at| self.objective[at] += coefficient);
    }

    /// Requires the sum of `terms` to be at least `floor`.
    fn at_least(&mut self, floor: f64, terms: impl IntoIterator<Item = Term>) {
        let row = self.limits.len();
        let entry = |(left, place, factor): Term| Some((row, variable(left, place)?, -factor));
        self.matrix.extend(terms.into_iter().filter(|term| term.2 != 0.0).filter_map(entry));
        self.limits.push(-floor);
    }

    /// The best values that the solver finds. There must be at least one variable.
    fn solve(self) -> Vec<f64> {
        let Self { objective, matrix: (rows, columns, values), limits } = self;
        let (height, width) = (limits.len(), objective.len());
        let matrix = CscMatrix::new_from_triplets(height, width, rows, columns, values);
        let settings = DefaultSettings {
            verbose: false,
            max_iter: 50,
            tol_gap_rel: TOLERANCE,
            tol_feas: TOLERANCE,
            iterative_refinement_enable: false,
            ..DefaultSettings::default()
        };
        let (no_squares, cones) =
            (CscMatrix::zeros((width, width)), [SupportedConeT::NonnegativeConeT(height)]);
        let mut solver =
            DefaultSolver::new(&no_squares, &objective, &matrix, &limits, &cones, settings);
        solver.solve();
        solver.solution.x
    }
}
