//! From a choice of robots to the minutes in which they are built.

use super::amounts::Amounts;
use super::costs::Costs;
use super::state::State;
use crate::{Build, Mineral};

/// Follows a search's moves again, and writes down the builds.
pub struct BuildOrder<'a, A> {
    costs: &'a Costs<A>,
    minutes: i32,
    pub state: State<A>,
    builds: Vec<Build>,
}

impl<'a, A: Amounts> BuildOrder<'a, A> {
    pub fn new(costs: &'a Costs<A>, start: State<A>) -> Self {
        Self { costs, minutes: start.left(), state: start, builds: Vec::with_capacity(16) }
    }

    pub fn build(&mut self, robot: Mineral) {
        self.state = self.state.build(self.costs, &self.state.waits(self.costs), robot);
        self.builds.push(Build { minute: (self.minutes - self.state.left()) as u32, robot });
    }

    /// Builds the [likeliest](State::likeliest) robot, up to so many `times`.
    pub fn build_greedily(&mut self, times: usize) {
        for _ in 0..times {
            let waits = self.state.waits(self.costs);
            let Some(robot) = self.state.likeliest(self.costs, &waits) else { return };
            self.build(robot);
        }
    }

    /// The builds up to the last geode robot. Any that follow it are of no use.
    pub fn finish(mut self) -> Vec<Build> {
        let last = self.builds.iter().rposition(|build| build.robot == Mineral::Geode);
        self.builds.truncate(last.map_or(0, |last| last + 1));
        self.builds
    }
}
