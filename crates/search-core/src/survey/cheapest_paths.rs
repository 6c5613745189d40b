//! Every path without loops, cheapest first: Yen's algorithm, in Lawler's form.
//!
//! The paths not yet listed are divided into families. The members of a family begin with the same
//! choices, and then avoid some. Listing a family's cheapest path divides the rest of it by where
//! they first leave that path. A family is searched only when it might hold the next path, and the
//! searches are guided by the distances to the goals in as much of the graph as is known.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::ops::Range;

use super::graph::{Explorer, Incoming};
use crate::cost::is_below;
use crate::engine::{AStar, BestFirst, Flood, Frontier, PathOf, Run};
use crate::store::Numbered;
use crate::{Budget, Cost, Fault, Halt, Limit, Problem, Successors, Verdict, problem};

/// Lists the paths to a goal, cheapest first, each worked out when it is asked for.
///
/// A path ends at the first goal on it and visits no state twice. Two steps between the same states
/// make two paths. Estimates are used as by A*, and the problem is asked for each state's successors
/// only once. The budget covers the whole listing, and an error is the last item.
///
/// ```
/// use search_core::{Budget, cheapest_paths, problem};
///
/// let moves = |&n: &u32| [(n + 1, 2), (n + 2, 3)];
/// let paths = cheapest_paths(problem([0], moves, |&n| n == 4), &Budget::default());
/// let costs: Result<Vec<u32>, _> = paths.take(5).map(|path| path.map(|it| it.cost)).collect();
/// assert_eq!(costs, Ok(vec![6, 7, 7, 7, 8]));
/// ```
pub fn cheapest_paths<P: Problem<State: Eq + Hash>>(
    problem: P,
    budget: &Budget,
) -> impl Iterator<Item = Result<PathOf<P>, Halt>> + use<P> {
    let mut lister = Some(Explorer::new(problem, budget).and_then(Lister::new));
    std::iter::from_fn(move || {
        let item = match lister.as_mut()? {
            Ok(lister) => lister.next_path().transpose(),
            Err(halt) => Some(Err(*halt)),
        };
        if !matches!(item, Some(Ok(_))) {
            lister = None;
        }
        item
    })
}

/// The expansions of a family's first search. They reach one step past its fork, which is enough to
/// raise the bound of most families so far that they are never searched again.
const FIRST_EXPANSIONS: u64 = 2;

/// A path is a list of choices: a start, and then arcs.
struct Family<C> {
    /// No member costs less.
    lower_bound: C,
    stage: Stage,
    /// The choices that all members begin with, as a stretch of [`Lister::choices`].
    shared: Range<usize>,
    /// What they do not choose next, as the last link of a chain through [`Lister::bans`].
    bans: Option<usize>,
}

/// At equal lower bounds, the earlier stage goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// The cheapest member costs `lower_bound`. Its choices start with the shared ones, and end
    /// here.
    Solved { end: usize },
    /// In an endless graph a search may never end, so each is limited to `expansions`. It is then
    /// queued again with twice the limit.
    Open { expansions: u64 },
    /// The cheapest member, if there is one, may cost more than fits.
    Overflowed,
}

/// The greatest goes first. A family that shares more is quicker to search.
impl<C: Cost> Ord for Family<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let [own, other] =
            [self, other].map(|it| (Reverse((it.lower_bound, &it.stage)), it.shared.len()));
        own.cmp(&other)
    }
}

impl<C: Cost> PartialOrd for Family<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Family<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Family<C> {}

struct Lister<P: Problem> {
    explorer: Explorer<P>,
    families: BinaryHeap<Family<P::Cost>>,
    choices: Vec<u32>,
    /// A choice, and the link before it.
    bans: Vec<(u32, Option<usize>)>,
    /// For each vertex, whether the family being searched has passed it.
    is_passed: Vec<bool>,
    /// The expansions for a family's second search: twice those of the best path's.
    expansions: u64,
    /// For each vertex that was known when they were worked out, the least that it can cost to reach
    /// a goal. `None` if none can be reached.
    distances: Vec<Option<P::Cost>>,
    /// The number of arcs then, and the successors that the searches have listed since.
    known_arcs: u32,
    work: u64,
    frontier: Frontier<u32, u32, P::Cost>,
    run: Run<P::Cost>,
}

impl<P: Problem<State: Eq + Hash>> Lister<P> {
    fn new(explorer: Explorer<P>) -> Result<Self, Halt> {
        let mut lister = Self {
            families: BinaryHeap::new(),
            choices: Vec::new(),
            bans: Vec::new(),
            is_passed: Vec::new(),
            expansions: 0,
            distances: Vec::new(),
            known_arcs: 0,
            work: 0,
            frontier: Frontier::default(),
            run: Run::new(explorer.search_budget(), None),
            explorer,
        };
        let stage = Stage::Open { expansions: u64::MAX };
        lister.queue(Family { lower_bound: Cost::ZERO, stage, shared: 0..0, bans: None })?;
        Ok(lister)
    }

    fn next_path(&mut self) -> Result<Option<PathOf<P>>, Halt> {
        while let Some(family) = self.families.pop() {
            match family.stage {
                Stage::Open { expansions } => self.search(family, expansions)?,
                Stage::Overflowed => return Err(Fault::Overflow.into()),
                Stage::Solved { end } => {
                    self.run.meter.check()?;
                    self.divide(&family, end)?;
                    let choices = &self.choices[family.shared.start..end];
                    return Ok(Some(self.explorer.graph.path(
                        choices[0],
                        choices[1..].iter().copied(),
                        family.lower_bound,
                    )));
                }
            }
        }
        Ok(None)
    }

    /// Makes a new family for each place at which a member can first leave the cheapest one.
    fn divide(&mut self, family: &Family<P::Cost>, end: usize) -> Result<(), Limit> {
        let mut earlier_bans = family.bans;
        for at in family.shared.end..end {
            self.explorer
                .meter
                .ledger
                .push(&mut self.bans, (self.choices[at], earlier_bans.take()))?;
            let stage = Stage::Open { expansions: FIRST_EXPANSIONS };
            self.queue(Family {
                lower_bound: family.lower_bound,
                stage,
                shared: family.shared.start..at,
                bans: Some(self.bans.len() - 1),
            })?;
        }
        Ok(())
    }

    fn queue(&mut self, family: Family<P::Cost>) -> Result<(), Limit> {
        if self.families.len() == self.families.capacity() {
            let mut families = std::mem::take(&mut self.families).into_vec();
            self.explorer.meter.ledger.reserve(&mut families, 1)?;
            self.families = families.into();
        }
        self.families.push(family);
        Ok(())
    }

    /// Searches the known graph backwards from its goals. A vertex that has not been explored might
    /// lead to one, so the search also starts from each of those, at its estimate.
    fn learn_distances(&mut self) -> Result<(), Halt> {
        let Explorer { graph, meter, .. } = &mut self.explorer;
        (self.known_arcs, self.work) = (graph.arcs.len(), 0);
        let usage = meter.ledger.usage;
        let incoming = Incoming::new(graph, |_| true, &mut meter.ledger)?;
        // As in `Members`, a state is a vertex plus one.
        let back = |&state: &u32| {
            let ends =
                (0..if state == 0 { graph.vertices.len() } else { 0 }).filter_map(
                    |id| match &graph.vertices[id] {
                        vertex if vertex.is_goal => Some((id + 1, Cost::ZERO)),
                        vertex => vertex.arcs.is_none().then(|| {
                            (id + 1, vertex.estimate.max(Some(Cost::ZERO)).unwrap_or(Cost::ZERO))
                        }),
                    },
                );
            let arcs = state.checked_sub(1).map_or(&[][..], |vertex| incoming.to(vertex));
            ends.chain(arcs.iter().map(|&id| (graph.arcs[id].from + 1, graph.arcs[id].cost)))
        };
        let (frontier, run) = (&mut Frontier::default(), &mut Run::new(meter.remainder(), None));
        let problem = &mut problem([0], back, |_| false);
        let ended =
            BestFirst { problem, store: &Numbered, frontier, run, strategy: Flood }.run_to_end();
        meter.ledger.usage = usage;
        // Distances only speed the searches up, so a sum that does not fit just leaves the old ones.
        if ended.is_ok() && run.score.overflowed.is_none() {
            meter.ledger.free(&mut self.distances);
            self.distances = meter.ledger.filled(None, graph.vertices.len() as usize)?;
            for (_, node) in frontier.pool.nodes.current().skip(1) {
                self.distances[node.state as usize - 1] = Some(node.cost);
            }
        }
        Ok(())
    }

    /// Looks for the cheapest member of `family`, and queues it again with what that shows.
    fn search(&mut self, mut family: Family<P::Cost>, expansions: u64) -> Result<(), Halt> {
        let arcs = self.explorer.graph.arcs.len();
        if arcs > self.known_arcs && self.work >= arcs.into() {
            self.learn_distances()?;
        }
        let (shared, graph) = (&self.choices[family.shared.clone()], &self.explorer.graph);
        let more = graph.vertices.len() as usize - self.is_passed.len();
        self.explorer.meter.ledger.reserve(&mut self.is_passed, more)?;
        self.is_passed.resize(graph.vertices.len() as usize, false);
        let (mut fork, mut so_far) = (None, P::Cost::ZERO);
        for &choice in shared {
            let arc = fork.map(|_| &graph.arcs[choice]);
            let vertex = arc.map_or(choice, |arc| arc.to);
            so_far = arc
                .map_or(Some(so_far), |arc| so_far.checked_add(arc.cost))
                .ok_or(Fault::Overflow)?;
            (fork, self.is_passed[vertex as usize]) = (Some(vertex), true);
        }

        let Self { explorer, bans, is_passed, distances, frontier, run, .. } = self;
        let problem = &mut Members {
            explorer,
            fork,
            so_far,
            is_passed,
            distances,
            bans,
            last_ban: family.bans,
        };
        run.meter.budget.expansions = expansions;
        run.restart();
        let outcome =
            BestFirst { problem, store: &Numbered, frontier, run, strategy: AStar }.solve();
        explorer.status?;
        for (place, &choice) in shared.iter().enumerate() {
            is_passed[if place == 0 { choice } else { explorer.graph.arcs[choice].to } as usize] =
                false;
        }
        if self.expansions == 0 {
            self.expansions = 2 * outcome.stats.expanded;
        }
        self.work += outcome.stats.generated;

        match outcome.verdict {
            Verdict::Optimal(path)
                if !is_below(
                    path.cost,
                    family.lower_bound,
                    (shared.len() + path.actions.len()) as u32,
                ) =>
            {
                // The first action only leads to the fork, if there is one.
                let (start, rest) =
                    (self.choices.len(), &path.actions[usize::from(fork.is_some())..]);
                self.explorer
                    .meter
                    .ledger
                    .reserve(&mut self.choices, family.shared.len() + rest.len())?;
                self.choices.extend_from_within(family.shared.clone());
                family.shared = start..self.choices.len();
                self.choices.extend(rest);
                (family.lower_bound, family.stage) =
                    (path.cost, Stage::Solved { end: self.choices.len() });
            }
            Verdict::Optimal(_) | Verdict::Within { .. } | Verdict::Contradicted(_) => {
                return Err(Fault::Overestimate.into());
            }
            Verdict::Unsolvable => return Ok(()),
            Verdict::Stopped { limit: Limit::Expansions, bound, .. } => {
                family.lower_bound =
                    bound.map_or(family.lower_bound, |bound| bound.max(family.lower_bound));
                family.stage =
                    Stage::Open { expansions: expansions.saturating_mul(2).max(self.expansions) };
            }
            Verdict::Stopped { limit, .. } => return Err(limit.into()),
            Verdict::Failed(fault) => {
                let lower_bound =
                    self.run.score.overflowed.filter(|_| fault == Fault::Overflow).ok_or(fault)?;
                (family.lower_bound, family.stage) = (lower_bound, Stage::Overflowed);
            }
        }
        Ok(self.queue(family)?)
    }
}

/// The members of one family, as a problem. A state is a vertex plus one. From state 0, one step
/// leads to the `fork` at the cost of the shared choices or, with none, to each start.
struct Members<'a, P: Problem> {
    explorer: &'a mut Explorer<P>,
    fork: Option<u32>,
    so_far: P::Cost,
    is_passed: &'a [bool],
    distances: &'a [Option<P::Cost>],
    bans: &'a [(u32, Option<usize>)],
    last_ban: Option<usize>,
}

impl<P: Problem<State: Eq + Hash>> Problem for Members<'_, P> {
    type State = u32;
    type Action = u32;
    type Cost = P::Cost;

    fn starts(&mut self) -> impl IntoIterator<Item = u32> {
        [0]
    }

    #[inline]
    fn successors(&mut self, &state: &u32, next: &mut impl Successors<u32, u32, P::Cost>) {
        let &mut Self { bans, last_ban, is_passed, distances, .. } = self;
        let from = state.checked_sub(1);
        let is_fork = from == self.fork;
        let is_banned = |choice: u32| {
            is_fork
                && std::iter::successors(last_ban, |&link| bans[link].1)
                    .any(|link| bans[link].0 == choice)
        };
        match (from, self.fork) {
            (Some(from), _) => self.explorer.for_each_arc(from, |id, arc| {
                let distance = distances.get(arc.to as usize).copied().unwrap_or(Some(Cost::ZERO));
                if let Some(distance) = distance
                    && is_passed.get(arc.to as usize) != Some(&true)
                    && !is_banned(id)
                {
                    next.step_with_estimate(
                        id,
                        arc.to + 1,
                        arc.cost,
                        arc.estimate.map_or(distance, |it| it.max(distance)),
                    );
                }
            }),
            (None, Some(fork)) => next.step_with_estimate(fork, fork + 1, self.so_far, Cost::ZERO),
            (None, None) => (0..self.explorer.graph.starts)
                .filter(|&start| !is_banned(start))
                .for_each(|start| {
                    next.step_with_estimate(
                        start,
                        start + 1,
                        Cost::ZERO,
                        self.explorer.estimate(&start),
                    );
                }),
        }
    }

    #[inline]
    fn is_goal(&mut self, &state: &u32) -> bool {
        state > 0 && self.explorer.is_goal(&(state - 1))
    }

    fn table_bytes(&self) -> usize {
        self.explorer.table_bytes()
    }
}
