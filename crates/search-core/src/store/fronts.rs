//! The members of each dominance group, cheapest first.

use super::NodeId;
use crate::memory::{Arena, Ledger};
use crate::{Cost, Limit};

#[derive(Clone, Copy, Debug)]
pub struct Member<C> {
    pub cost: C,
    pub node: NodeId,
}

/// A group's stretch of [`Fronts::members`].
#[derive(Clone, Copy, Debug)]
struct Front {
    start: u32,
    len: u32,
    capacity: u32,
}

/// The role of a node that is the first and only member of its group. Most groups never grow past
/// that, and have no [`Front`].
const ALONE: u32 = u32::MAX;
/// The role of a node that is not the first of its group.
const FOLLOWER: u32 = u32::MAX - 1;

/// A front larger than this may be searched only in part.
const LARGE: usize = 48;
/// How many members in a row must be unrelated to an arrival for such a search to end.
const NEAR: usize = 6;

/// The Pareto fronts of all groups. A group is identified by its first node, even once that node has
/// been dominated.
#[derive(Debug)]
pub struct Fronts<C> {
    /// For each node: [`ALONE`], [`FOLLOWER`], or the number of its group's front.
    roles: Arena<u32>,
    fronts: Arena<Front>,
    members: Vec<Member<C>>,
    /// Whether an arrival is compared with every member of a large front.
    ///
    /// Where a state has one resource beside its cost, only the members that cost about as much can
    /// dominate it or be dominated, and comparing it with all would take quadratic time. So large
    /// fronts are searched only near its cost, until a spot check finds that this overlooks
    /// something. To overlook a relation only keeps a needless state.
    pub is_thorough: bool,
    /// The large fronts that have been searched in part since the last spot check.
    unchecked: usize,
}

impl<C> Default for Fronts<C> {
    fn default() -> Self {
        Self {
            roles: Arena::default(),
            fronts: Arena::default(),
            members: Vec::new(),
            is_thorough: false,
            unchecked: 0,
        }
    }
}

impl<C: Cost> Fronts<C> {
    pub fn clear(&mut self) {
        self.roles.clear();
        self.fronts.clear();
        self.members.clear();
    }

    /// Notes whether the next node is the first of its group.
    #[inline(always)]
    pub fn note(&mut self, is_first: bool, ledger: &mut Ledger) -> Result<(), Limit> {
        self.roles.push(if is_first { ALONE } else { FOLLOWER }, ledger).map(drop)
    }

    #[inline]
    pub fn is_first(&self, node: NodeId) -> bool {
        self.roles[node] != FOLLOWER
    }

    /// The members of the group that began with `first`, unless that is still alone.
    #[inline(always)]
    pub fn members(&self, first: NodeId) -> Option<&[Member<C>]> {
        let role = self.roles[first];
        (role != ALONE).then(|| {
            let Front { start, len, .. } = self.fronts[role];
            &self.members[start as usize..][..len as usize]
        })
    }

    pub fn are_large(&self) -> bool {
        self.members.len() > 4 * LARGE * self.fronts.len() as usize
    }

    /// How many unrelated members in a row end the search of a front of this size.
    #[inline(always)]
    pub fn reach(&self, len: usize) -> usize {
        if len <= LARGE || self.is_thorough { usize::MAX } else { NEAR }
    }

    /// Whether the search that has just been made of a front of this size needs a spot check. The
    /// checks add about eight comparisons to each search.
    #[inline(always)]
    pub fn is_check_due(&mut self, len: usize) -> bool {
        self.unchecked += usize::from(self.reach(len) == NEAR);
        let is_due = self.unchecked * 8 > len.max(LARGE);
        if is_due {
            self.unchecked = 0;
        }
        is_due
    }

    /// Gives a group that was alone a front.
    pub fn open(&mut self, first: Member<C>, ledger: &mut Ledger) -> Result<(), Limit> {
        let start = self.members.len() as u32;
        ledger.reserve(&mut self.members, 2)?;
        self.members.extend([first; 2]);
        self.roles[first.node] = self.fronts.push(Front { start, len: 1, capacity: 2 }, ledger)?;
        Ok(())
    }

    /// Removes the members that cost at least `cost` and are `beaten`. Returns the place in the
    /// front for a member of that cost.
    #[inline(always)]
    pub fn purge(
        &mut self,
        first: NodeId,
        cost: C,
        mut beaten: impl FnMut(NodeId) -> bool,
    ) -> usize {
        let reach = self.reach(self.fronts[self.roles[first]].len as usize);
        let front = &mut self.fronts[self.roles[first]];
        let members = &mut self.members[front.start as usize..][..front.len as usize];
        let place = members.partition_point(|member| member.cost < cost);
        let (mut kept, mut at, mut unrelated) = (place, place, 0);
        while at < members.len() && unrelated < reach {
            if beaten(members[at].node) {
                unrelated = 0;
            } else {
                members[kept] = members[at];
                (kept, unrelated) = (kept + 1, unrelated + 1);
            }
            at += 1;
        }
        if kept < at {
            members.copy_within(at.., kept);
            front.len -= (at - kept) as u32;
        }
        place
    }

    #[inline(always)]
    pub fn insert(
        &mut self,
        first: NodeId,
        place: usize,
        member: Member<C>,
        ledger: &mut Ledger,
    ) -> Result<(), Limit> {
        let front = &mut self.fronts[self.roles[first]];
        let (mut start, len) = (front.start as usize, front.len as usize);
        if front.len == front.capacity {
            // A full front moves to the end, with twice the room.
            let end = self.members.len();
            u32::try_from(end + 2 * len).map_err(|_| Limit::Memory)?;
            ledger.reserve(&mut self.members, 2 * len)?;
            self.members.extend_from_within(start..start + len);
            self.members.resize(end + 2 * len, member);
            (start, front.start, front.capacity) = (end, end as u32, 2 * front.len);
        }
        let members = &mut self.members[start + place..=start + len];
        if members.len() > 1 {
            members.copy_within(..members.len() - 1, 1);
        }
        members[0] = member;
        front.len += 1;
        Ok(())
    }
}
