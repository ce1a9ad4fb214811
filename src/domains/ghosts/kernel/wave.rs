//! One direction of the word-parallel search.
//!
//! For each placement of ghosts a and b there is one board: where c has been seen with them. A layer
//! merges the boards of neighbouring placements, first over a's moves and then over b's, and spreads the
//! result by c's moves. Merging forgets who came from where, so it can't tell a swap from a legal move.
//! It is therefore used only for the moves in which no ghost enters the cell of a later ghost, which
//! can't be swaps. The others need two ghosts side by side, which is rare, and are listed one by one.

use fearless_simd::{Level, Simd, dispatch};

use super::board::{Board, Cells, Spot};
use super::layout::{Layout, Track};
use crate::domains::ghosts::graph::Cell;
use crate::search::{Buffer, Crew, Memory, Stop};

/// A layer with fewer boards than this is over before another thread could wake.
const MIN_SHARED_BOARDS: usize = 6000;

/// Places of c, with a and b at these spots.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) board: Board,
    pub(super) a: Spot,
    pub(super) b: Spot,
}

/// A list that takes entries without a branch: each is written, and only those worth keeping advance it.
#[derive(Default)]
struct Entries {
    slots: Vec<Entry>,
    len: usize,
}

impl Entries {
    #[inline(always)]
    fn make_room(&mut self, more: usize) {
        if self.slots.len() < self.len + more {
            self.slots.resize(self.len + more, Entry::default());
        }
    }

    #[inline(always)]
    fn offer<S: Simd>(&mut self, a: Spot, b: Spot, cells: Cells<S>) {
        self.slots[self.len] = Entry { board: cells.store(), a, b };
        self.len += usize::from(!cells.is_empty());
    }

    fn as_slice(&self) -> &[Entry] {
        &self.slots[..self.len]
    }
}

/// What one thread needs to merge rows.
struct Worker {
    /// The boards of one spot of a, merged over a's moves, by [`padded`] spot of b. Empty between rows.
    merged: Box<[Board; 320]>,
    found: Entries,
}

/// A spot's place in a map with an empty margin, where its neighbours are 1 and 17 away.
#[inline(always)]
fn padded(spot: Spot) -> usize {
    usize::from(spot) + usize::from(spot / 16) + 17
}

pub(super) struct Wave<'a> {
    level: Level,
    tracks: [&'a Track; 3],
    seen: Buffer<Board>,
    /// Of the seen states, those whose depth modulo 3 is 1, and those where it is 2. Only for plans.
    phases: Option<[Buffer<Board>; 2]>,
    /// For each spot of a, the spots of b with which the frontier has states.
    active: Box<[Board; 256]>,
    /// The spots of a with which it has any.
    active_rows: Board,
    frontier: Entries,
    /// The results of the frontier's moves that merging leaves out.
    listed: Entries,
    workers: Vec<Worker>,
    pub(super) depth: u64,
    pub(super) width: u64,
    pub(super) stored: u64,
}

impl<'a> Wave<'a> {
    pub(super) fn new(
        layout: &'a Layout<'_>,
        root: &[Cell],
        for_plans: bool,
        level: Level,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let tracks = layout.tracks(root.len());
        let table = || memory.zeroed((tracks[0].len * tracks[1].len) as u64);
        let mut wave = Self {
            level,
            tracks,
            seen: table()?,
            phases: if for_plans { Some([table()?, table()?]) } else { None },
            active: Box::new([Board::EMPTY; 256]),
            active_rows: Board::EMPTY,
            frontier: Entries::default(),
            listed: Entries::default(),
            workers: Vec::new(),
            depth: 0,
            width: 0,
            stored: 0,
        };
        let [a, b, c] = layout.triple(root);
        wave.listed = Entries { slots: vec![Entry { board: [c].into_iter().collect(), a, b }], len: 1 };
        dispatch!(level, simd => wave.commit(simd, &tracks.map(|track| track.floor)));
        Ok(wave)
    }

    #[inline(always)]
    fn index(&self, a: Spot, b: Spot) -> usize {
        self.row(a) + usize::from(self.tracks[1].numbers[usize::from(b)])
    }

    #[inline(always)]
    fn row(&self, a: Spot) -> usize {
        usize::from(self.tracks[0].numbers[usize::from(a)]) * self.tracks[1].len
    }

    pub(super) fn frontier(&self) -> &[Entry] {
        self.frontier.as_slice()
    }

    /// Whether this state was seen at a depth that equals `depth` modulo 3.
    pub(super) fn has_phase(&self, [a, b, c]: [Spot; 3], depth: u64) -> bool {
        let index = self.index(a, b);
        let phase = self
            .phases
            .iter()
            .flatten()
            .position(|table| table[index].contains(c))
            .map_or(0, |table| table + 1);
        self.seen[index].contains(c) && phase as u64 == depth % 3
    }

    /// The least state of the frontier that `other` has seen.
    pub(super) fn meeting(&self, other: &Self) -> Option<[Spot; 3]> {
        dispatch!(self.level, simd => self.meeting_with(simd, other))
    }

    #[inline(always)]
    fn meeting_with<S: Simd>(&self, simd: S, other: &Self) -> Option<[Spot; 3]> {
        let mut least = None;
        for &Entry { ref board, a, b } in self.frontier() {
            let common = board.load(simd).and(&other.seen[self.index(a, b)]);
            if !common.is_empty() {
                least = least.into_iter().chain(common.store().spots().map(|c| [a, b, c])).min();
            }
        }
        least
    }

    /// Makes the next layer the frontier, keeping only states with each ghost in its `allowed` cells.
    pub(super) fn advance(&mut self, allowed: &[Board; 3], crew: &Crew) -> Result<(), Stop> {
        let threads = if self.frontier.len < MIN_SHARED_BOARDS { 1 } else { crew.threads() };
        let mut workers = std::mem::take(&mut self.workers);
        while workers.len() < threads {
            workers.push(Worker { merged: Box::new([Board::EMPTY; 320]), found: Entries::default() });
        }
        let rows =
            dispatch!(self.level, simd => self.active_rows.load(simd).dilated().and(&allowed[0]).store());
        let mut spots = [0; 256];
        let count = rows.spots().zip(&mut spots).map(|(spot, slot)| *slot = spot).count();
        crew.share(&mut workers[..threads], count, count / (4 * threads - 3), |worker, tasks| {
            while let Some(range) = tasks.claim() {
                dispatch!(self.level, simd => self.merge_rows(simd, &spots[range], allowed, worker));
            }
            Ok(())
        })?;
        self.workers = workers;
        self.depth += 1;
        dispatch!(self.level, simd => self.commit(simd, allowed));
        Ok(())
    }

    /// Finds the new states in which a ends at one of `rows` and no ghost enters a later ghost's cell.
    #[inline(always)]
    fn merge_rows<S: Simd>(&self, simd: S, rows: &[Spot], allowed: &[Board; 3], worker: &mut Worker) {
        let [a_track, b_track, _] = self.tracks;
        let Worker { merged, found } = worker;
        for &a in rows {
            let a_site = &a_track.sites[usize::from(a)];
            // Always five rows, repeating a's own, so that the loops below have no inner loop to mispredict.
            let own = &self.seen[self.row(a)..][..b_track.len];
            let mut sources = [own; 5];
            let mut b_from = self.active[usize::from(a)].load(simd);
            for (source, neighbour) in sources[1..].iter_mut().zip(a_site.around.spots()) {
                *source = &self.seen[self.row(neighbour)..][..b_track.len];
                b_from = b_from.or(&self.active[usize::from(neighbour)]);
            }
            let b_from = b_from.without(&a_site.here);
            for b in b_from.store().spots() {
                let number = usize::from(b_track.numbers[usize::from(b)]);
                let [first, rest @ ..] = sources.map(|row| &row[number]);
                merged[padded(b)] = first.load(simd).or(rest[0]).or(rest[1]).or(rest[2]).or(rest[3]).store();
            }

            found.make_room(b_track.len + 1);
            let c_allowed = allowed[2].load(simd).without(&a_site.here).store();
            for b in b_from.dilated().and(&allowed[1]).without(&a_site.here).store().spots() {
                let at = padded(b);
                let c_from = merged[at]
                    .load(simd)
                    .or(&merged[at - 1])
                    .or(&merged[at + 1])
                    .or(&merged[at - 17])
                    .or(&merged[at + 17]);
                let b_here = &b_track.sites[usize::from(b)].here;
                let c_to =
                    c_from.without(&a_site.here).without(b_here).dilated().and(&c_allowed).without(b_here);
                found.offer(a, b, c_to.without(&own[usize::from(b_track.numbers[usize::from(b)])]));
            }
            b_from.store().spots().for_each(|b| merged[padded(b)] = Board::EMPTY);
        }
    }

    /// Records what the workers found and what was listed, as the new frontier.
    #[inline(always)]
    fn commit<S: Simd>(&mut self, simd: S, allowed: &[Board; 3]) {
        let [a_track, b_track, _] = self.tracks;
        self.active_rows.spots().for_each(|a| self.active[usize::from(a)] = Board::EMPTY);
        let (mut frontier, mut listed) =
            (std::mem::take(&mut self.frontier), std::mem::take(&mut self.listed));
        let mut workers = std::mem::take(&mut self.workers);

        frontier.len = 0;
        if let Some((first, others)) = workers.split_first_mut() {
            std::mem::swap(&mut frontier, &mut first.found);
            for Worker { found, .. } in others {
                frontier.slots.truncate(frontier.len);
                frontier.slots.extend_from_slice(found.as_slice());
                frontier.len += std::mem::take(&mut found.len);
            }
        }
        for entry in frontier.as_slice() {
            let index = self.index(entry.a, entry.b);
            self.seen[index] = self.seen[index].load(simd).or(&entry.board).store();
        }
        frontier.make_room(listed.len + 1);
        for &Entry { ref board, a, b } in listed.as_slice() {
            if allowed[0].contains(a) && allowed[1].contains(b) {
                let index = self.index(a, b);
                let fresh = board.load(simd).and(&allowed[2]).without(&self.seen[index]);
                self.seen[index] = fresh.or(&self.seen[index]).store();
                frontier.offer(a, b, fresh);
            }
        }

        (self.active_rows, self.width, listed.len) = (Board::EMPTY, 0, 0);
        let phase = (self.depth % 3).checked_sub(1);
        for entry @ &Entry { ref board, a, b } in frontier.as_slice() {
            let index = self.index(a, b);
            if let (Some(phases), Some(phase)) = (&mut self.phases, phase) {
                let marked = &mut phases[phase as usize][index];
                *marked = marked.load(simd).or(board).store();
            }
            self.width += board.len();
            self.active[usize::from(a)].insert(b);
            self.active_rows.insert(a);
            let (a_site, b_site) = (&a_track.sites[usize::from(a)], &b_track.sites[usize::from(b)]);
            let c_beside = a_site.around.load(simd).or(&b_site.around).and(board);
            if !c_beside.or(&a_site.around.load(simd).and(&b_site.here).store()).is_empty() {
                self.list_following_moves(simd, entry, &mut listed);
            }
        }
        self.stored += self.width;
        (self.frontier, self.listed, self.workers) = (frontier, listed, workers);
    }

    /// Lists the results of the moves from `entry` in which a ghost enters a later ghost's cell.
    #[inline(always)]
    fn list_following_moves<S: Simd>(
        &self,
        simd: S,
        &Entry { ref board, a, b }: &Entry,
        listed: &mut Entries,
    ) {
        let site = |ghost: usize, spot: Spot| &self.tracks[ghost].sites[usize::from(spot)];
        let (a_site, b_site) = (site(0, a), site(1, b));
        // At most four moves of b after a follows it, and five of the third ghost for each of c's eight places.
        listed.make_room(4 + 5 * 8 + 1);

        if a_site.around.contains(b) {
            for next in b_site.around.load(simd).without(&a_site.here).store().spots() {
                let taken = &site(1, next).here;
                listed.offer(
                    b,
                    next,
                    board.load(simd).without(taken).dilated().without(taken).without(&b_site.here),
                );
            }
        }
        for c in board.load(simd).and(&a_site.around).store().spots() {
            let c_to = site(2, c).around.load(simd).without(&a_site.here);
            for next in b_site.around.load(simd).or(&b_site.here).without(&site(2, c).here).store().spots() {
                listed.offer(c, next, c_to.without(&site(1, next).here));
            }
        }
        for c in board.load(simd).and(&b_site.around).store().spots() {
            let c_to = site(2, c).around.load(simd).without(&b_site.here);
            listed.offer(a, c, c_to.without(&a_site.here));
            for next in a_site.around.load(simd).without(&site(2, c).here).store().spots() {
                listed.offer(next, c, c_to.without(&site(0, next).here));
            }
        }
    }
}
