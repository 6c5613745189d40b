//! The memory budget and reuse, as the allocator sees them. One test, so that nothing runs beside it.

use std::alloc::System;

use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use search_core::{Budget, Limit, Outcome, Searcher, Verdict, optimal_paths, problem};

#[global_allocator]
static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::system();

/// The most memory that `work` added.
fn peak_of(work: impl FnOnce()) -> usize {
    ALLOCATOR.reset_peak_memory();
    work();
    ALLOCATOR.get_peak_memory()
}

fn assert_stopped<S, A, C>(outcome: Outcome<S, A, C>) {
    assert!(matches!(outcome.verdict, Verdict::Stopped { limit: Limit::Memory, .. }));
}

#[test]
fn the_budget_holds_and_a_used_searcher_allocates_little() {
    let fan = |&n: &u64| [1, 2, 3].map(|k| (n.wrapping_mul(3) + k, n % 1000 + k));
    let level = |&n: &u64| [1, 2, 3].map(|k| (n * 3 + k, (0_u8, n % 1000 + k)));
    let words = |word: &Vec<u64>| [0, 1].map(|k| ([&word[1..], &[word[19] * 2 + k]].concat(), 1));
    let line = |&n: &u64| [(n + 1, 1_u64)];

    for bytes in [1 << 20, 3 << 20, 10_000_000, 32 << 20] {
        let budget = || Budget::default().memory(bytes);
        let searches: [&dyn Fn(); 6] = [
            &|| {
                assert_stopped(Searcher::new().budget(budget()).astar(problem([0], fan, |_| false)))
            },
            &|| {
                assert_stopped(
                    Searcher::tree().budget(budget()).astar(problem([0], fan, |_| false)),
                )
            },
            &|| {
                assert_stopped(
                    Searcher::new().budget(budget()).astar(problem([0], level, |_| false)),
                )
            },
            &|| {
                let wordy = problem([vec![1; 20]], words, |_| false);
                let wordy = wordy.with_state_bytes(|word| word.capacity() * 8);
                assert_stopped(Searcher::new().budget(budget()).dijkstra(wordy));
            },
            &|| {
                let endless = problem([0], line, |_| false);
                assert_stopped(Searcher::new().budget(budget()).depth_first(endless));
            },
            &|| {
                let endless = problem([0], line, |_| false);
                assert_stopped(Searcher::new().budget(budget()).ida_star(endless));
            },
        ];
        for (which, search) in searches.into_iter().enumerate() {
            let peak = peak_of(search);
            assert!(peak <= bytes + bytes / 50, "search {which}: {peak} of {bytes}");
            assert!(peak >= bytes / 3, "search {which} gave up early: {peak} of {bytes}");
        }
    }

    let million = problem([0_u64], |_| (1..1_000_000).map(|n| (n, n)), |_| false);
    let mut small = Searcher::new().budget(Budget::default().memory(1 << 20));
    assert!(peak_of(|| assert_stopped(small.astar(million))) <= (1 << 20) + (1 << 14));

    // Counting must fit too, or say that it does not.
    let ladder = |&n: &u32| [(n + 1, 1_u32)];
    let mut counts = vec![];
    for bytes in (10..60).map(|tenths| tenths * 100_000) {
        let peak = peak_of(|| {
            let ladder = problem([0], ladder, |&n| n == 30_000);
            let paths = optimal_paths(ladder, &Budget::default().memory(bytes));
            counts.push(paths.and_then(|paths| paths.count()).ok());
        });
        assert!(peak <= bytes + bytes / 10, "counting: {peak} of {bytes}");
    }
    counts.dedup();
    assert_eq!(counts, [None, Some(1)]);

    let mut searcher = Searcher::new();
    let mut far = problem([0], fan, |&n| n > 3_000_000);
    let [first, second] =
        [(); 2].map(|()| peak_of(|| assert!(searcher.astar(&mut far).cost().is_some())));
    assert!(second < first / 10, "{first} bytes and then {second}");
}
