//! Round trips from town 0.

use std::hash::Hash;

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use super::Model;

/// Distances between random points, rounded up so that no detour is a short cut.
#[derive(Clone)]
struct Roads {
    between: Vec<Vec<i32>>,
    /// The shortest road into each town.
    nearest: Vec<i32>,
}

impl Roads {
    fn new(towns: usize, rng: &mut Rng) -> Self {
        let points: Vec<[f64; 2]> =
            (0..towns).map(|_| [rng.f64() * 100.0, rng.f64() * 100.0]).collect();
        let from = |a: &[f64; 2]| {
            points.iter().map(|b| (a[0] - b[0]).hypot(a[1] - b[1]).ceil() as i32).collect()
        };
        let between: Vec<Vec<i32>> = points.iter().map(from).collect();
        let nearest = |row: &Vec<i32>| row.iter().copied().filter(|&it| it > 0).min().unwrap_or(0);
        Self { nearest: between.iter().map(nearest).collect(), between }
    }
}

/// The places of the set bits.
pub fn ones(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The travelling salesman problem with time windows.
#[derive(Clone)]
pub struct Tour {
    roads: Roads,
    windows: Vec<[i32; 2]>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Traveller {
    /// The towns still to visit. Town 0 is the last.
    left: u128,
    town: u8,
    time: i32,
}

impl Tour {
    /// The windows reach up to `slack` to either side of one tour's times, so that tour is feasible.
    pub fn new(towns: usize, slack: i32, mut rng: Rng) -> Self {
        let roads = Roads::new(towns, &mut rng);
        let (mut windows, mut time) = (vec![[0, i32::MAX]], 0);
        for town in 1..towns {
            time += roads.between[town - 1][town];
            windows.push([time - rng.i32(0..=slack), time + rng.i32(0..=slack)]);
        }
        Self { roads, windows }
    }
}

impl Model for Tour {
    type State = Traveller;
    type Key = (u128, u8);

    const HAS_DOMINANCE: bool = true;

    fn start(&self) -> Traveller {
        Traveller { left: (1 << self.windows.len()) - 1, town: 0, time: 0 }
    }

    fn successors(&self, now: &Traveller) -> impl Iterator<Item = (Traveller, i32, usize)> {
        let choices = if now.left == 1 { 1 } else { now.left & !1 };
        ones(choices).filter_map(move |town| {
            let (length, left) =
                (self.roads.between[usize::from(now.town)][town], now.left ^ 1 << town);
            let time = (now.time + length).max(self.windows[town][0]);
            let is_in_reach =
                |other: usize| time + self.roads.between[town][other] <= self.windows[other][1];
            ones(now.left).all(is_in_reach).then_some((
                Traveller { left, town: town as u8, time },
                length,
                town,
            ))
        })
    }

    fn is_goal(&self, now: &Traveller) -> bool {
        now.left == 0
    }

    fn estimate(&self, now: &Traveller) -> i32 {
        ones(now.left).map(|town| self.roads.nearest[town]).sum()
    }

    fn key(now: &Traveller) -> (u128, u8) {
        (now.left, now.town)
    }

    fn dominates(now: &Traveller, other: &Traveller) -> bool {
        now.time <= other.time
    }
}

/// Capacitated vehicle routing: a van goes back to the depot whenever it must be loaded again.
#[derive(Clone)]
pub struct Deliveries {
    roads: Roads,
    demands: Vec<i32>,
}

const VAN: i32 = 100;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Van {
    /// The stops still to make. The depot is the last.
    left: FixedBitSet,
    stop: usize,
    load: i32,
}

impl Deliveries {
    pub fn new(stops: usize, mut rng: Rng) -> Self {
        let demands = (0..stops).map(|stop| if stop == 0 { 0 } else { rng.i32(5..35) }).collect();
        Self { roads: Roads::new(stops, &mut rng), demands }
    }
}

impl Model for Deliveries {
    type State = Van;
    type Key = (FixedBitSet, usize);

    const HAS_DOMINANCE: bool = true;

    fn start(&self) -> Van {
        Van { left: (0..self.demands.len()).collect(), stop: 0, load: VAN }
    }

    fn successors(&self, van: &Van) -> impl Iterator<Item = (Van, i32, usize)> {
        let (roads, skipped) = (&self.roads.between, usize::from(van.left.count_ones(..) > 1));
        let ways = move |stop: usize| {
            [(van.load, roads[van.stop][stop]), (VAN, roads[van.stop][0] + roads[0][stop])]
                .map(|(load, length)| (stop, load, length))
        };
        let feasible =
            van.left.ones().skip(skipped).flat_map(ways).filter(|way| way.1 >= self.demands[way.0]);
        feasible.map(|(stop, load, length)| {
            let mut left = van.left.clone();
            left.remove(stop);
            (Van { left, stop, load: load - self.demands[stop] }, length, stop)
        })
    }

    fn is_goal(&self, van: &Van) -> bool {
        van.left.is_clear()
    }

    fn estimate(&self, van: &Van) -> i32 {
        van.left.ones().map(|stop| self.roads.nearest[stop]).sum()
    }

    fn key(van: &Van) -> (FixedBitSet, usize) {
        (van.left.clone(), van.stop)
    }

    fn borrowed_key(van: &Van) -> impl Eq + Hash {
        (&van.left, van.stop)
    }

    fn dominates(van: &Van, other: &Van) -> bool {
        van.load >= other.load
    }
}
