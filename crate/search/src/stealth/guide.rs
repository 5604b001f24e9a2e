//! The seconds that a player still needs if nothing that moves is in the way. It is never too high.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::errands::bits;
use super::floor::{Spot, Way};
use super::stage::Stage;

/// Numbers that the fields for every set of keys may hold together. Past it, the guide takes no notice of locks.
const MOST_NUMBERS: f64 = 48e6;
/// The most errands whose best order is worked out exactly.
const MOST_ORDERED: u32 = 11;

/// For each spot, the seconds to one errand.
type Field = Rc<[f32]>;

/// For each errand that could come next: the way there, and the least that is left after it.
pub(super) struct Directions(Vec<(Field, f32)>);

impl Directions {
    #[inline]
    pub fn seconds(&self, spot: Spot) -> f64 {
        let totals = self.0.iter().map(|(field, rest)| field[spot as usize] + rest);
        totals.fold(f32::INFINITY, |least, total| if total < least { total } else { least }).into()
    }
}

/// Everything in it is worked out when first needed, and depends on the level alone.
#[derive(Default)]
pub(super) struct Guide {
    /// By what is done.
    directions: RefCell<FxHashMap<u32, Rc<Directions>>>,
    /// By errand and by the keys in hand.
    fields: RefCell<FxHashMap<(usize, u32), Field>>,
    /// By the errand just done and those still needed.
    tours: RefCell<FxHashMap<(usize, u32), f32>>,
    /// From each errand to each other, through open doors.
    gaps: OnceCell<Vec<Vec<f32>>>,
}

impl Guide {
    pub fn directions(&self, stage: &Stage, done: u32) -> Rc<Directions> {
        if let Some(known) = self.directions.borrow().get(&done) {
            return known.clone();
        }
        let errands = &stage.errands;
        let numbers = errands.list.len() as f64 * stage.floor.spots().len() as f64;
        let minds_locks = numbers * libm::exp2(stage.keys.count_ones().into()) <= MOST_NUMBERS;
        let keys = stage.keys & if minds_locks { done } else { u32::MAX };
        let by_way_of = |errand: usize| {
            let left = errands.needed & !done & !(1 << errand);
            (self.field(stage, errand, keys), self.tour(stage, errand, left))
        };
        let directions = Rc::new(Directions(bits(errands.open(done)).map(by_way_of).collect()));
        self.directions.borrow_mut().insert(done, directions.clone());
        directions
    }

    fn field(&self, stage: &Stage, errand: usize, keys: u32) -> Field {
        let mut fields = self.fields.borrow_mut();
        fields
            .entry((errand, keys))
            .or_insert_with(|| flood(stage, &stage.errands.list[errand].spots, keys))
            .clone()
    }

    fn gap(&self, stage: &Stage, from: usize, to: usize) -> f32 {
        let list = &stage.errands.list;
        let to_each = |to: usize| {
            let field = self.field(stage, to, stage.keys);
            let least =
                |spots: &[Spot]| spots.iter().map(|&spot| field[spot as usize]).fold(f32::INFINITY, f32::min);
            list.iter().map(|from| least(&from.spots)).collect()
        };
        self.gaps.get_or_init(|| (0..list.len()).map(to_each).collect())[to][from]
    }

    /// The least seconds from one errand through all of `left` to the end.
    fn tour(&self, stage: &Stage, from: usize, left: u32) -> f32 {
        let least = |seconds: &mut dyn Iterator<Item = f32>| seconds.reduce(f32::min).unwrap_or(0.0);
        if left == 0 {
            return least(&mut bits(stage.errands.exits).map(|exit| self.gap(stage, from, exit)));
        }
        if let Some(&known) = self.tours.borrow().get(&(from, left)) {
            return known;
        }
        let seconds = if left.count_ones() <= MOST_ORDERED {
            least(
                &mut bits(left)
                    .map(|next| self.gap(stage, from, next) + self.tour(stage, next, left & !(1 << next))),
            )
        } else {
            // Each must be come to from some other.
            let arrival = |to: usize| {
                least(&mut bits((left | 1 << from) & !(1 << to)).map(|at| self.gap(stage, at, to)))
            };
            bits(left).map(arrival).sum::<f32>()
                + least(&mut bits(left).map(|last| self.tour(stage, last, 0)))
        };
        self.tours.borrow_mut().insert((from, left), seconds);
        seconds
    }
}

/// Dijkstra's algorithm, backward from `ends`.
fn flood(stage: &Stage, ends: &[Spot], keys: u32) -> Field {
    let floor = &stage.floor;
    let mut arrivals = floor.one_ways.clone();
    arrivals.sort_by_key(|way| way.to);
    let mut seconds = vec![f32::INFINITY; floor.spots().len()];
    // The bits of a number that is not negative are in its own order.
    let mut open = BinaryHeap::new();
    for &end in ends.iter().filter(|&&end| stage.may_stand(end, keys)) {
        seconds[end as usize] = 0.0;
        open.push(Reverse((0, end)));
    }
    while let Some(Reverse((queued, to))) = open.pop() {
        let rest = seconds[to as usize];
        if rest.to_bits() != queued {
            continue;
        }
        let walks = (0..16).filter_map(|bearing| Some(Way::walk(floor.walk(to, bearing)?, to)));
        let one_ways =
            arrivals[arrivals.partition_point(|way| way.to < to)..].iter().take_while(|way| way.to == to);
        for way in walks.chain(one_ways.copied()) {
            if seconds[way.from as usize] <= rest {
                continue;
            }
            let total = rest + floor.seconds(way) as f32;
            if total < seconds[way.from as usize] && stage.may_stand(way.from, keys) {
                seconds[way.from as usize] = total;
                open.push(Reverse((total.to_bits(), way.from)));
            }
        }
    }
    seconds.into()
}
