//! Shares the work of `solve` between a search that finds paths and one that proves them.
//!
//! **Beam searches** find the paths. Each is four times as wide as the last.
//!
//! The **prover** drops no state that might beat the best path, and is never started again. At first
//! it is best-first search, which expands the fewest states. When that grows large, a search by
//! whole **layers** takes over. It is a beam of unlimited width, which holds only a few layers and
//! is several times as quick for each state. But it expands a state again at each depth where it
//! occurs, so where states recur at many depths, best-first search stays.
//!
//! The prover gets most of the time for as long as its layers are not far wider than a beam's. On a
//! problem that is too hard to prove they soon are, and the beams get nearly all of it.

use web_time::Instant;

use super::beam::{Beam, Round};
use super::{BestFirst, Bounded, Executor, Frontier, FrontierOf, OutcomeOf, PathOf, Run};
use crate::memory::Usage;
use crate::store::Lookup;
use crate::{Cost, Fault, Halt, Limit, Observer, Problem, Store};

/// How many times as wide a beam is as the last.
const GROWTH: usize = 4;
/// The successors that the prover may list for each one that the beams have.
const PROVER_SHARE: u64 = 12;
/// How many times as wide as the last beam a layer of the prover may be.
const PROVER_LEAD: usize = 64;
/// The shortest turn of best-first search, in successors.
const MIN_TURN: u64 = 2048;
/// The states at which best-first search hands over to layers.
const HANDOVER_STATES: u64 = 1 << 15;
/// The depth at which the first beam is stopped, in case its paths are endless.
const FIRST_DEPTH_LIMIT: u32 = 4096;

pub fn solve<P: Problem, St: Store<P::State>, O: Observer<P::Cost>>(
    problem: P,
    store: &St,
    frontier: &mut FrontierOf<P>,
    run: &mut Run<P::Cost, O>,
    executor: impl Executor<P, St>,
) -> OutcomeOf<P> {
    let mut solver = Solver {
        problem,
        store,
        frontier,
        executor,
        best: None,
        beam: Beam::new(store),
        layers: Beam::new(store),
        accounts: [
            Account { usage: run.meter.ledger.usage, ..Account::default() },
            Account::default(),
            Account::default(),
        ],
        run,
        allowance: MIN_TURN as i64,
        recurs: false,
        unrepeated: None,
        improved_from: None,
        is_too_deep: false,
        depth_limit: FIRST_DEPTH_LIMIT,
        usual_depth: 0,
    };
    let ended = match solver.search() {
        Ok(never) => match never {},
        Err(End::Proof)
            if solver.unrepeated.is_some_and(|cost| solver.run.score.might_improve(Some(cost))) =>
        {
            Err(Fault::Unrepeatable.into())
        }
        Err(End::Proof) => Ok(()),
        Err(End::Halt(halt)) => Err(halt),
    };
    solver.run.meter.ledger.usage = solver.accounts[Part::BestFirst as usize].usage;
    solver.run.conclude(ended, solver.best)
}

/// Why the solver stops. It travels as an error, so that `?` ends the search from any depth.
#[derive(PartialEq)]
enum End {
    Proof,
    Halt(Halt),
}

const OUT_OF_MEMORY: End = End::Halt(Halt::Stopped(Limit::Memory));

impl From<Halt> for End {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

/// The three searches, which share one ledger.
#[derive(Clone, Copy)]
enum Part {
    BestFirst,
    Layers,
    Beam,
}

/// What one of the three searches holds and has done.
#[derive(Clone, Copy, Default)]
struct Account {
    /// The search's part of the ledger.
    usage: Usage,
    /// The states that it holds.
    held: u64,
    expanded: u64,
    is_started: bool,
    /// Whether it has run out of memory, and must not be tried again.
    ran_out_of_memory: bool,
}

struct Solver<'a, P: Problem, St, O, Cr> {
    problem: P,
    store: &'a St,
    run: &'a mut Run<P::Cost, O>,
    executor: Cr,
    best: Option<PathOf<P>>,
    frontier: &'a mut FrontierOf<P>,
    layers: Beam<'a, P, St>,
    beam: Beam<'a, P, St>,
    accounts: [Account; 3],
    /// The successors that the prover may still list.
    allowance: i64,
    /// Whether states have been seen to recur.
    recurs: bool,
    /// The least cost of a path that a beam found but could not find again. From then on, the beams
    /// remember their states.
    unrepeated: Option<P::Cost>,
    /// The best cost before the last beam, if that beam improved on it.
    improved_from: Option<P::Cost>,
    /// Whether the last beam was stopped at `depth_limit`. The paths may be endless.
    is_too_deep: bool,
    depth_limit: u32,
    /// The greatest depth at which a beam has ended.
    usual_depth: u32,
}

impl<P: Problem, St: Store<P::State>, O: Observer<P::Cost>, Cr: Executor<P, St>>
    Solver<'_, P, St, O, Cr>
{
    fn search(&mut self) -> Result<std::convert::Infallible, End> {
        // The widest beam that fitted in memory, and the narrowest that did not.
        let (mut fitted, mut too_wide) = (0_usize, usize::MAX);
        let mut width = 1;
        loop {
            self.prove(fitted)?;
            let best = self.run.score.best;
            match self.run_beam(width) {
                Ok(false) => continue,
                Ok(true) => fitted = width,
                Err(OUT_OF_MEMORY) => {
                    self.free(Part::Beam);
                    if self.accounts.iter().any(|account| account.is_started) {
                        // The prover gets all the memory first, and then the beams do.
                        self.allowance = i64::MAX;
                        self.prove(usize::MAX)?;
                        continue;
                    }
                    too_wide = width;
                }
                Err(end) => return Err(end),
            }
            self.improved_from = best.filter(|_| best != self.run.score.best);
            self.run.report(false);
            let growth = if self.is_too_deep { 2 } else { GROWTH };
            let halfway = fitted.saturating_mul(too_wide).isqrt();
            width = fitted.saturating_mul(growth).min(halfway.max(fitted.saturating_mul(2)));
            if width == 0 || width >= too_wide {
                return Err(OUT_OF_MEMORY);
            }
        }
    }

    fn must_remember(&self) -> bool {
        self.recurs || self.unrepeated.is_some()
    }

    /// Runs a beam search, with turns for the prover between its layers. Returns false if it must be
    /// run again, this time remembering its states.
    fn run_beam(&mut self, width: usize) -> Result<bool, End> {
        // The first beam remembers its states in order to notice a cycle.
        let remembers = self.must_remember() || width == 1;
        self.charge(Part::Beam, |it| {
            it.beam.start(&mut it.problem, &mut it.executor, it.run, width, remembers)
        })?;
        loop {
            let generated = self.run.meter.stats.generated;
            let began = self
                .run
                .meter
                .deadline
                .filter(|_| self.beam.dropped.is_some())
                .map(|_| Instant::now());
            let mut round = Round::Partial;
            while round == Round::Partial {
                round = self.advance(Part::Beam)?;
            }
            let earned = (self.run.meter.stats.generated - generated) * PROVER_SHARE;
            self.allowance = self.allowance.saturating_add_unsigned(earned);
            if round == Round::Last {
                (self.is_too_deep, self.usual_depth) =
                    (false, self.usual_depth.max(self.beam.depth));
                return Ok(true);
            }
            if self.beam.depth >= self.depth_limit {
                (self.is_too_deep, self.depth_limit) = (true, self.depth_limit.saturating_mul(2));
                return Ok(true);
            }
            if self.must_remember() && !remembers {
                return Ok(false);
            }
            began.into_iter().for_each(|began| self.narrow_for_deadline(width, began));
            if self.allowance >= MIN_TURN as i64 {
                self.prove(0)?;
            }
        }
    }

    /// A beam that has dropped states is of use only if it ends in time. So this narrows it until
    /// the remaining layers fit, judging by the time since the last layer `began`.
    fn narrow_for_deadline(&mut self, width: usize, began: Instant) {
        const SAFETY: f64 = 0.9;
        let Some(deadline) =
            self.run.meter.deadline.filter(|_| self.usual_depth > 0 && !self.recurs)
        else {
            return;
        };
        let (now, layers_left) =
            (Instant::now(), self.usual_depth.saturating_sub(self.beam.depth) + 1);
        let for_each_layer = deadline.saturating_duration_since(now).mul_f64(SAFETY) / layers_left;
        let affordable = for_each_layer.div_duration_f64(now - began) * self.beam.parents as f64;
        self.beam.width = (affordable as usize).clamp(1, width);
    }

    /// Lets the prover spend its allowance. Layers go on only while they are not far wider than a
    /// beam of this `width`.
    fn prove(&mut self, width: usize) -> Result<(), End> {
        let generated = self.run.meter.stats.generated;
        let pause = generated.saturating_add_signed(self.allowance);
        if self.recurs {
            self.free(Part::Layers);
        }
        let [best_first, layers, _] = self.accounts;
        let is_small =
            !layers.is_started && !layers.ran_out_of_memory && Self::is_small(best_first);
        let (part, proved) =
            if !best_first.ran_out_of_memory && (is_small || self.recurs || self.is_too_deep) {
                let pause = if self.recurs || self.is_too_deep || self.allowance == i64::MAX {
                    pause
                } else {
                    pause.min(generated + 8 * MIN_TURN)
                };
                (Part::BestFirst, self.search_best_first(pause))
            } else if !layers.ran_out_of_memory && !self.recurs && width > 0 {
                self.free(Part::BestFirst);
                (Part::Layers, self.search_layers(pause, width))
            } else {
                if width > 0 {
                    // No prover can go on, so the beams may have the memory.
                    self.free(Part::BestFirst);
                }
                return Ok(());
            };
        self.allowance -= (self.run.meter.stats.generated - generated) as i64;
        if proved == Err(OUT_OF_MEMORY) {
            self.free(part);
            self.accounts[part as usize].ran_out_of_memory = true;
            return Ok(());
        }
        proved
    }

    /// Whether best-first search should go on. With few open states it may well end soon, so it may
    /// grow eight times as large, except with dominance, which prunes more in layers.
    fn is_small(Account { held, expanded, .. }: Account) -> bool {
        let has_dominance = matches!(St::LOOKUP, Lookup::Groups);
        held < HANDOVER_STATES
            || !has_dominance && held < expanded + HANDOVER_STATES && held < 8 * HANDOVER_STATES
    }

    fn search_best_first(&mut self, pause: u64) -> Result<(), End> {
        let is_started = self.accounts[Part::BestFirst as usize].is_started;
        let is_proven = self.charge(
            Part::BestFirst,
            |Self { problem, store, frontier, run, best, .. }| {
                let mut search =
                    BestFirst { problem, store: *store, frontier, run, strategy: Bounded };
                let ended = if is_started { Ok(()) } else { search.start() }
                    .and_then(|()| search.search(pause));
                search.count_states();
                if let Some(end) = frontier.incumbent.take() {
                    *best = Some(frontier.pool.nodes.path_to(end));
                }
                ended
            },
        )?;
        if is_proven { Err(End::Proof) } else { Ok(()) }
    }

    fn search_layers(&mut self, pause: u64, width: usize) -> Result<(), End> {
        // If the proof cannot be had in time, a wider beam is the better use of what is left.
        let halfway = self.run.meter.deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now) / 2
        });
        let is_in_time =
            || width == usize::MAX || halfway.is_none_or(|halfway| Instant::now() < halfway);
        while self.run.meter.stats.generated < pause && !self.recurs && is_in_time() {
            if !self.accounts[Part::Layers as usize].is_started {
                let remembers = self.must_remember();
                self.charge(Part::Layers, |it| {
                    it.layers.start(
                        &mut it.problem,
                        &mut it.executor,
                        it.run,
                        usize::MAX,
                        remembers,
                    )
                })?;
            }
            let gathered = self.layers.gathered();
            if gathered > width.saturating_mul(PROVER_LEAD)
                || gathered > width.saturating_mul(GROWTH) && self.should_wait_for_beam()
            {
                break;
            }
            self.advance(Part::Layers)?;
        }
        Ok(())
    }

    /// Whether the last beam improved the best path, and an equal improvement by the next would
    /// prune over a quarter of the layer that the prover is gathering.
    fn should_wait_for_beam(&self) -> bool {
        let Some((before, best)) = self.improved_from.zip(self.run.score.best) else {
            return false;
        };
        let is_at_risk = |f_value: P::Cost| f_value.checked_add(before) >= best.checked_add(best);
        self.layers.count_f_values(is_at_risk) > self.layers.gathered() / 4
    }

    /// Runs one round of the beam or of the layers.
    fn advance(&mut self, part: Part) -> Result<Round<P::Cost>, End> {
        let (round, is_proof, recurs) = self.charge(part, |it| {
            let search = if let Part::Beam = part { &mut it.beam } else { &mut it.layers };
            let round = search.advance(&mut it.problem, &mut it.executor, it.run, &mut it.best)?;
            Ok((round, round == Round::Last && search.is_proof(it.run), search.finds_recurrence()))
        })?;
        self.recurs |= recurs;
        if let Round::Unrepeatable(cost) = round {
            self.unrepeated = Some(self.unrepeated.map_or(cost, |earlier| earlier.min(cost)));
            self.free(part);
        }
        let score = &self.run.score;
        if is_proof || !score.might_improve(score.bound) { Err(End::Proof) } else { Ok(round) }
    }

    /// Does some `work` of one search, and puts the memory that it takes on that search's account.
    fn charge<T>(
        &mut self,
        part: Part,
        work: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let (usage, own) = (self.run.meter.ledger.usage, self.accounts[part as usize]);
        self.run.meter.held_elsewhere =
            self.accounts.iter().map(|it| it.held).sum::<u64>() - own.held;
        let before = self.run.meter.stats.expanded;
        let result = work(self);
        let expanded = own.expanded + self.run.meter.stats.expanded - before;
        let held = match part {
            Part::BestFirst => self.frontier.pool.nodes.len().into(),
            Part::Layers => self.layers.held(),
            Part::Beam => self.beam.held(),
        };
        let usage = own.usage.shifted(usage, self.run.meter.ledger.usage);
        self.accounts[part as usize] = Account { usage, held, expanded, is_started: true, ..own };
        result
    }

    fn free(&mut self, part: Part) {
        match part {
            Part::BestFirst => *self.frontier = Frontier::default(),
            Part::Layers => self.layers = Beam::new(self.store),
            Part::Beam => self.beam = Beam::new(self.store),
        }
        let (account, ledger) = (&mut self.accounts[part as usize], &mut self.run.meter.ledger);
        ledger.usage = ledger.usage.shifted(account.usage, Usage::default());
        *account = Account { ran_out_of_memory: account.ran_out_of_memory, ..Account::default() };
    }
}
