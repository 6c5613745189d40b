//! The most valuable load that fits, and of those the lightest.

use std::cmp::Reverse;

use search_core::{Searcher, problem};

const CAPACITY: u32 = 15;
/// Name, value and weight.
const ITEMS: [(&str, u32, u32); 6] = [
    ("tent", 10, 9),
    ("stove", 4, 3),
    ("rope", 4, 2),
    ("camera", 6, 4),
    ("lamp", 2, 2),
    ("book", 1, 5),
];

fn main() {
    // A state is the next item to decide on, and the room that is left. A cost is the value, which
    // `Reverse` maximises, and then the weight.
    let decide = |&(next, room): &(usize, u32)| {
        ITEMS.get(next).into_iter().flat_map(move |&(name, value, weight)| {
            let take = room
                .checked_sub(weight)
                .map(|rest| (Some(name), (next + 1, rest), (Reverse(value), weight)));
            take.into_iter().chain([(None, (next + 1, room), (Reverse(0), 0))])
        })
    };
    // At best, everything that is left fits and weighs nothing.
    let at_best =
        |&(next, _): &(usize, u32)| (Reverse(ITEMS[next..].iter().map(|item| item.1).sum()), 0);
    let packing = problem([(0, CAPACITY)], decide, |&(next, _)| next == ITEMS.len());

    let outcome = Searcher::new().branch_and_bound(packing.with_estimate(at_best));
    let Some(path) = outcome.path() else { return println!("{:?}", outcome.verdict) };
    let (Reverse(value), weight) = path.cost;
    let packed: Vec<&str> = path.actions.iter().flatten().copied().collect();
    println!("{}: value {value}, weight {weight}", packed.join(", "));
}
