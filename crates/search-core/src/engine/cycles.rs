//! Finds a cycle of negative cost on the way to a node.

use crate::cost::is_below_along;
use crate::memory::Ledger;
use crate::store::{NodeId, Nodes};
use crate::{Cost, Fault, Halt, Store};

/// Fails if the path to `end` comes back to a state, or to one as good, at a lower cost. Otherwise
/// returns the number of nodes read and compared.
#[cold]
pub fn rule_out_negative_cycle<S, A, C: Cost>(
    store: &impl Store<S>,
    nodes: &Nodes<S, A, C>,
    end: NodeId,
    ledger: &mut Ledger,
) -> Result<u64, Halt> {
    let len = nodes.lineage(end).count();
    ledger.fits(len * size_of::<(u64, usize, NodeId)>())?;
    let mut visits = Vec::with_capacity(len);
    let located = |(back, id): (usize, NodeId)| (store.locate(&nodes.get(id).state), back, id);
    visits.extend(nodes.lineage(end).enumerate().map(located));
    visits.sort_unstable();

    let mut work = len;
    for alike in visits.chunk_by(|one, other| one.0 == other.0) {
        // When a state is reached again for less, its earlier node is retired.
        for (at, &(.., id)) in
            alike.iter().enumerate().filter(|(_, it)| nodes.get(it.2).is_retired())
        {
            let earlier = nodes.get(id);
            let closes_cycle = |&(.., id): &(u64, usize, NodeId)| {
                let later = nodes.get(id);
                store.key(&later.state) == store.key(&earlier.state)
                    && store.dominates(&later.state, &earlier.state)
                    && is_below_along(later.cost, earlier.cost, nodes.costs_to(id))
            };
            if alike[..at].iter().any(closes_cycle) {
                return Err(Fault::NegativeCycle.into());
            }
            work += at;
        }
    }
    Ok(work as u64)
}
