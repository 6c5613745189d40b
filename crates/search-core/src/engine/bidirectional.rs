//! Dijkstra's algorithm from both ends at once.

use std::hash::Hash;

use super::best_first::Visit;
use super::{BestFirst, Frontier, Run, Strategy};
use crate::store::NodeId;
use crate::{Budget, Cost, Fault, Halt, Hashed, Outcome, Path, Problem, Store};

/// The cheapest path from the start of `forward` to the start of `backward`, whose steps are the
/// same ones reversed.
///
/// Each side has a radius, below which it has expanded every node. A path that costs less than the
/// two radii together has a step from a node that one side has expanded to a node that the other
/// has. Whichever was expanded later was then known to both. So it is enough to look each node up on
/// the other side before it is expanded, and to stop when the radii add up to the best path.
pub fn meet<S, C, F, B>(mut forward: F, mut backward: B) -> Outcome<S, (), C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    F: Problem<State = S, Action = (), Cost = C>,
    B: Problem<State = S, Action = (), Cost = C>,
{
    let [ahead, behind] = &mut [Side::default(), Side::default()];
    let run = &mut Run::new(Budget::default(), None);
    let mut search = || -> Result<(), Halt> {
        ahead.search(&mut forward, behind, run).start()?;
        behind.search(&mut backward, ahead, run).start()?;
        ahead.next = ahead.search(&mut forward, behind, run).pop()?;
        behind.next = behind.search(&mut backward, ahead, run).pop()?;
        while let Some((near, far)) = ahead.radius().zip(behind.radius()) {
            let Some(lower_bound) = near.checked_add(far) else {
                return Ok(run.score.drop_overflow(near, far, Some(C::ZERO))?);
            };
            if !run.score.might_improve(Some(lower_bound)) {
                break;
            }
            match ahead.waiting() <= behind.waiting() {
                true => ahead.widen(&mut forward, behind, run)?,
                false => behind.widen(&mut backward, ahead, run)?,
            }
        }
        Ok(())
    };
    let ended = search();

    let [first, second] = [&*ahead, &*behind].map(|side| &side.frontier.pool.nodes);
    run.meter.hold(u64::from(first.len() + second.len()));
    let path = ahead.end.zip(behind.end).map(|(middle, rest)| {
        let Path { mut states, cost, .. } = first.path_to(middle);
        states.extend(second.lineage(rest).skip(1).map(|id| second.get(id).state.clone()));
        let cost = cost.checked_add(second.get(rest).cost).unwrap_or(cost);
        Path { actions: vec![(); states.len() - 1], states, cost }
    });
    run.conclude(ended, path)
}

/// Dijkstra's algorithm, which once there is a path stores only what might lead to a better one.
struct Meeting<C> {
    best: Option<C>,
    other_radius: Option<C>,
}

impl<C: Cost> Strategy<C> for Meeting<C> {
    const ESTIMATES: bool = false;
    const FINISHES: bool = false;

    /// The rest of the way is at least the other side's radius. If it is less, the other side has
    /// expanded the state, and so knows its parent, where the path has been found already.
    #[inline(always)]
    fn prunes(&self, cost: C) -> bool {
        let lower_bound = |radius: C| cost.checked_add(radius);
        self.best.is_some_and(|best| {
            self.other_radius.and_then(lower_bound).is_some_and(|lower_bound| lower_bound >= best)
        })
    }
}

/// One of the two searches.
struct Side<S, C> {
    frontier: Frontier<S, (), C>,
    /// The next node to expand.
    next: Option<Visit<C>>,
    expanded: u32,
    /// This side's end of the best path so far.
    end: Option<NodeId>,
}

impl<S, C> Default for Side<S, C> {
    fn default() -> Self {
        Self { frontier: Frontier::default(), next: None, expanded: 0, end: None }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Side<S, C> {
    #[inline(always)]
    fn search<'a, P: Problem<State = S, Action = (), Cost = C>>(
        &'a mut self,
        problem: &'a mut P,
        other: &Self,
        run: &'a mut Run<C>,
    ) -> BestFirst<'a, P, Hashed, (), Meeting<C>> {
        let strategy = Meeting { best: run.score.best, other_radius: other.radius() };
        BestFirst { problem, store: &Hashed, frontier: &mut self.frontier, run, strategy }
    }

    #[inline(always)]
    fn radius(&self) -> Option<C> {
        self.next?.priority
    }

    #[inline(always)]
    fn waiting(&self) -> u32 {
        self.frontier.pool.nodes.len() - self.expanded
    }

    /// Expands a few more nodes, and then all that tie with the last, unless the sides meet first.
    #[inline(never)]
    fn widen<P>(&mut self, problem: &mut P, other: &mut Self, run: &mut Run<C>) -> Result<(), Halt>
    where
        P: Problem<State = S, Action = (), Cost = C>,
    {
        // Changing sides at every node would be slow. A turn adds a 64th to this side's expansions,
        // and a few while they are still small.
        let (best, enough) =
            (run.score.best, self.expanded + (self.expanded / 64).max(4).min(self.expanded / 4));
        let mut level = self.radius();
        while let Some(visit) =
            self.next.filter(|next| next.priority == level || self.expanded < enough)
        {
            self.join(visit.node, visit.depth, other, run)?;
            if run.score.best != best {
                break;
            }
            let known = self.frontier.pool.nodes.len();
            let mut search = self.search(problem, other, run);
            search.expand(visit)?;
            // In a wide level, look the new nodes up at once: an early meeting prunes the rest of
            // it.
            if search.has_many_ties() {
                (known..self.frontier.pool.nodes.len())
                    .try_for_each(|node| self.join(node, visit.depth, other, run))?;
            }
            (level, self.expanded) = (visit.priority, self.expanded + 1);
            self.next = self.search(problem, other, run).pop()?;
        }
        Ok(())
    }

    /// If the other side has the state of `node`, considers the path through it.
    #[inline(always)]
    fn join(
        &mut self,
        node: NodeId,
        depth: u32,
        other: &mut Self,
        run: &mut Run<C>,
    ) -> Result<(), Fault> {
        let (own, pool) = (self.frontier.pool.nodes.get(node), &other.frontier.pool);
        let Some(twin) = pool.place(&Hashed, Hashed.locate(&own.state), &own.state).listed else {
            return Ok(());
        };
        let rest = pool.nodes.get(twin).cost;
        match own.cost.checked_add(rest) {
            Some(cost) if run.score.improve(cost, depth) => {
                (self.end, other.end) = (Some(node), Some(twin))
            }
            Some(_) => {}
            None => run.score.drop_overflow(own.cost, rest, Some(C::ZERO))?,
        }
        Ok(())
    }
}
