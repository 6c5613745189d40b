//! Dominance that really prunes, against the same model with every state kept apart.

use fastrand::Rng;
use search_core::{Budget, Dominance, Problem, Searcher, Successors};

use crate::harness::Engine;

/// A place, and what is left of two supplies.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Convoy {
    town: usize,
    supplies: [u32; 2],
}

impl Dominance for Convoy {
    type Group = usize;

    fn group(&self) -> usize {
        self.town
    }

    fn dominates(&self, other: &Self) -> bool {
        self.supplies[0] >= other.supplies[0] && self.supplies[1] >= other.supplies[1]
    }
}

/// The cheapest way from the first town to the last that the supplies allow.
#[derive(Clone, Debug)]
struct Expedition {
    /// For each town: where a road leads, its toll, and the supplies that it uses up.
    roads: Vec<Vec<(usize, i32, [u32; 2])>>,
    supplies: [u32; 2],
    /// An estimate that holds everywhere but at the goal.
    floor: i32,
}

impl Problem for Expedition {
    type State = Convoy;
    type Action = usize;
    type Cost = i32;

    fn starts(&mut self) -> impl IntoIterator<Item = Convoy> {
        [Convoy { town: 0, supplies: self.supplies }]
    }

    fn successors(&mut self, now: &Convoy, next: &mut impl Successors<Convoy, usize, i32>) {
        for (road, &(town, toll, used)) in self.roads[now.town].iter().enumerate() {
            if let [Some(fuel), Some(food)] =
                [0, 1].map(|it| now.supplies[it].checked_sub(used[it]))
            {
                next.step(road, Convoy { town, supplies: [fuel, food] }, toll);
            }
        }
    }

    fn is_goal(&mut self, now: &Convoy) -> bool {
        now.town + 1 == self.roads.len()
    }

    fn estimate(&mut self, _: &Convoy) -> i32 {
        self.floor
    }
}

/// Returns the expansions of each engine with dominance, summed, and those of the plain search.
fn agree(mut trip: Expedition, engines: impl Iterator<Item = Engine>) -> [u64; 2] {
    let plain = Searcher::new().branch_and_bound(&mut trip);
    let mut work = [0; 2];
    for engine in engines {
        let outcome = engine.run(&mut Searcher::pareto(), &mut trip);
        assert_eq!(outcome.cost(), plain.cost(), "{engine:?} {trip:?}");
        if let Some(path) = outcome.path() {
            for (pair, &road) in path.states.windows(2).zip(&path.actions) {
                let mut steps = vec![];
                trip.successors(&pair[0], &mut steps);
                assert!(steps.iter().any(|step| step.0 == road && step.1 == pair[1]));
            }
        }
        work = [work[0] + outcome.stats.expanded, work[1] + plain.stats.expanded];
    }
    work
}

#[test]
fn small_maps_with_cycles_and_free_roads() {
    let rng = &mut Rng::with_seed(20);
    let mut work = [0; 2];
    for _ in 0..1500 {
        let len = rng.usize(2..9);
        let mut road = |_| (rng.usize(..len), rng.i32(0..5), [rng.u32(..4), rng.u32(..4)]);
        let roads = (0..len).map(|_| (0..3).map(&mut road).collect()).collect();
        let [pruned, plain] =
            agree(Expedition { roads, supplies: [9, 9], floor: 0 }, Engine::all());
        work = [work[0] + pruned, work[1] + plain];
    }
    assert!(work[0] * 2 < work[1], "{work:?}");
}

/// Each stage offers a choice between paying and using supplies, so hundreds of states are unrelated.
fn stages(rng: &mut Rng, len: usize, most: [u32; 2], discount: i32) -> Expedition {
    let mut stage = |town: usize| {
        let mut road = |_| {
            let used = most.map(|most| rng.u32(..=most));
            let saved = most[0] + most[1] - used[0] - used[1];
            (town + 1, (10 * saved + rng.u32(..15)) as i32 - discount, used)
        };
        (0..3).map(&mut road).collect()
    };
    let roads = (0..len).map(&mut stage).chain([vec![]]).collect();
    Expedition {
        roads,
        supplies: most.map(|most| most * len as u32 / 2),
        floor: -discount * len as i32,
    }
}

#[test]
fn large_fronts_of_one_and_two_supplies() {
    let rng = &mut Rng::with_seed(21);
    for (round, most) in [[150, 0], [12, 12], [60, 2]].into_iter().cycle().take(6).enumerate() {
        let discount = round as i32 % 2 * 100;
        let engines =
            Engine::all().filter(|it| !it.is_depth_first() && (discount == 0 || it.allows_gains()));
        let [pruned, plain] = agree(stages(rng, 16, most, discount), engines);
        assert!(plain > 10_000 && pruned > 1000, "too small to have large fronts");
    }
}

#[test]
fn depth_first_search_uses_dominance_within_any_budget() {
    let mut trip = stages(&mut Rng::with_seed(22), 11, [9, 0], 0);
    let plain = Searcher::new().depth_first(&mut trip);
    for (bytes, share) in [(Budget::DEFAULT_MEMORY, 10), (12_000, 1)] {
        let budget = Budget::default().memory(bytes);
        let pruned = Searcher::pareto().budget(budget).depth_first(&mut trip);
        assert_eq!(pruned.cost(), Some(plain.cost().unwrap()));
        assert!(pruned.stats.expanded * share < plain.stats.expanded, "{pruned:?} {plain:?}");
    }
}

#[test]
fn a_borrowed_group_is_never_cloned() {
    #[derive(Clone)]
    struct Word(Vec<u8>);

    impl Dominance for Word {
        type Group = Vec<u8>;

        fn group(&self) -> Vec<u8> {
            panic!("the group was cloned")
        }

        fn borrowed_group(&self) -> impl Eq + std::hash::Hash {
            &self.0
        }

        fn dominates(&self, _: &Self) -> bool {
            true
        }
    }

    let grow = |word: &Word| [0, 1].map(|letter| (Word([&word.0[..], &[letter]].concat()), 1_u32));
    let words = search_core::problem([Word(vec![])], grow, |word| word.0 == [1; 12]);
    assert_eq!(Searcher::pareto().solve(words).cost(), Some(12));
}
