//! The coarse graph that players remember and plan on.

use glam::{IVec2, Vec3};

use crate::grid::Site;
use crate::{Body, CellId, Fixtures, Gates, Grid, Line};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlaceId(pub u32);

impl PlaceId {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One floor's part of one tile of the mental map, or less where a wall divides it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The middle of `cell`.
    pub at: Vec3,
    /// Every cell of the place has a straight walk to this one and back.
    pub cell: CellId,
    /// Square metres.
    pub area: f32,
    first_link: u32,
}

/// A way from one place's middle to another's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub to: PlaceId,
    /// Metres.
    pub length: f32,
    /// Where no straight walk joins the middles: the last cell of this place and the first of the next.
    pub via: Option<[CellId; 2]>,
    /// The way between the cells of `via` is a fall, which cannot be taken back.
    pub is_drop: bool,
}

/// What a search needs of a [`Link`], in a third of the memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub to: PlaceId,
    /// Below 0 for a drop.
    signed_length: f32,
}

impl Hop {
    #[inline]
    pub fn length(self) -> f32 {
        self.signed_length.abs()
    }

    #[inline]
    pub fn is_drop(self) -> bool {
        self.signed_length < 0.0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places {
    places: Vec<Place>,
    links: Vec<Link>,
    /// One for each link.
    hops: Vec<Hop>,
    pub gates: Gates,
}

impl Places {
    #[inline(never)]
    pub(crate) fn new(grid: &Grid, body: &Body, fixtures: &Fixtures) -> Self {
        let mut graph = Self::default();
        for site in grid.sites() {
            graph.places.extend(site.chunk.places.iter().map(|&(middle, cells)| {
                let cell = site.cell(middle);
                Place {
                    at: grid.middle(cell),
                    cell,
                    area: cells as f32 * body.cell * body.cell,
                    first_link: 0,
                }
            }));
        }
        graph.gates = Gates::new(graph.places.iter().map(|place| place.at), fixtures, body);
        let mut leaving: Vec<Vec<Link>> = Vec::new();
        for site in grid.sites() {
            leaving.resize(leaving.len().max(site.places().len()), Vec::new());
            graph.find_links(grid, site, &mut leaving);
            for (place, links) in site.places().zip(&mut leaving) {
                graph.places[place as usize].first_link = graph.links.len() as u32;
                graph.links.append(links);
            }
        }
        graph.with_diagonals(grid, body)
    }

    /// Fills `leaving` with the shortest link from each of a site's places to each neighbour.
    #[inline(never)]
    fn find_links(&self, grid: &Grid, site: &Site, leaving: &mut [Vec<Link>]) {
        let steps = site
            .chunk
            .exits
            .iter()
            .map(|&(from, way)| (site.cell(from), grid.step(site.cell(from), way), false));
        let drops =
            site.chunk.drops.iter().map(|drop| (site.cell(drop.from), grid.landing(site, drop), true));
        for (last, first, is_drop) in steps.chain(drops) {
            let Some(first) = first else { continue };
            let (from, to) = (grid.place(last), grid.place(first));
            let links = &mut leaving[(from.0 - site.first_place) as usize];
            let known = links.iter_mut().find(|known| known.to == to);
            if from == to || known.as_ref().is_some_and(|known| known.via.is_none()) {
                continue;
            }
            let (out, into) = (grid.middle(last), grid.middle(first));
            let length = self[from].at.distance(out) + out.distance(into) + into.distance(self[to].at);
            let link = Link { to, length, via: Some([last, first]), is_drop };
            match known {
                Some(known) if (is_drop, length) < (known.is_drop, known.length) => *known = link,
                Some(_) => {}
                None => links.push(self.straight_link(grid, from, to).unwrap_or(link)),
            }
        }
    }

    fn straight_link(&self, grid: &Grid, from: PlaceId, to: PlaceId) -> Option<Link> {
        let length = self[from].at.distance(self[to].at);
        let (first, last) = (self[from].cell, self[to].cell);
        // Whoever may be at both ends may take the link, so it must brush no other gate.
        let is_free = |cell: &CellId| {
            self.gates.is_empty()
                || [0, self.gates.number(from), self.gates.number(to)]
                    .contains(&self.gates.number(grid.place(*cell)))
        };
        let end = Line::between_middles(grid.column(last) - grid.column(first))
            .try_fold(first, |cell, way| grid.step(cell, way).filter(is_free));
        (end == Some(last)).then_some(Link { to, length, via: None, is_drop: false })
    }

    /// Without these, distances would be a taxicab's, and routes would favour the axes.
    #[inline(never)]
    fn with_diagonals(self, grid: &Grid, body: &Body) -> Self {
        let tiles: Vec<_> = self
            .places
            .iter()
            .map(|place| grid.column(place.cell).div_euclid(IVec2::splat(body.tile_cells)))
            .collect();
        let mut graph = Self {
            places: self.places.clone(),
            links: Vec::with_capacity(2 * self.links.len()),
            hops: Vec::new(),
            gates: self.gates.clone(),
        };
        let mut tried = Vec::new();
        for from in self.ids() {
            graph.places[from.index()].first_link = graph.links.len() as u32;
            graph.links.extend_from_slice(self.links(from));
            tried.clear();
            tried.extend(self.links(from).iter().map(|link| link.to));
            for to in self.links(from).iter().flat_map(|link| self.links(link.to)).map(|link| link.to) {
                if (tiles[to.index()] - tiles[from.index()]).abs() == IVec2::ONE && !tried.contains(&to) {
                    tried.push(to);
                    graph.links.extend(self.straight_link(grid, from, to));
                }
            }
        }
        let hop = |link: &Link| Hop {
            to: link.to,
            signed_length: if link.is_drop { -link.length } else { link.length },
        };
        graph.hops = graph.links.iter().map(hop).collect();
        graph
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = PlaceId> + use<> {
        (0..self.places.len() as u32).map(PlaceId)
    }

    #[inline]
    pub fn links(&self, from: PlaceId) -> &[Link] {
        &self.links[self.leaving(from)]
    }

    /// In the order of [`Self::links`].
    #[inline]
    pub fn hops(&self, from: PlaceId) -> &[Hop] {
        &self.hops[self.leaving(from)]
    }

    #[inline]
    fn leaving(&self, from: PlaceId) -> std::ops::Range<usize> {
        let end = self.places.get(from.index() + 1).map_or(self.links.len(), |next| next.first_link as usize);
        self[from].first_link as usize..end
    }

    /// Square metres of floor, reachable or not.
    pub fn area(&self) -> f64 {
        self.places.iter().map(|place| f64::from(place.area)).sum()
    }

    /// For each place, whether walks and drops lead there from `start`, with every door open.
    pub fn reachable_from(&self, start: PlaceId) -> Vec<bool> {
        let mut reached = vec![false; self.len()];
        self.flood(start, &mut reached, |_| true);
        reached
    }

    /// The largest set of places, by area, that can be walked among in both directions.
    pub fn largest_floor(&self) -> Vec<PlaceId> {
        let mut reached = vec![false; self.len()];
        let floors = self.ids().map(|start| self.flood(start, &mut reached, |link| !link.is_drop));
        let sized =
            floors.map(|floor| (floor.iter().map(|&place| f64::from(self[place].area)).sum::<f64>(), floor));
        sized
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|(_, floor)| floor)
            .unwrap_or_default()
    }

    /// For each place, the first of all that can be walked among with it in both directions.
    pub(crate) fn floors(&self) -> Vec<PlaceId> {
        let (mut reached, mut floors) = (vec![false; self.len()], vec![PlaceId(0); self.len()]);
        for start in self.ids() {
            self.flood(start, &mut reached, |link| !link.is_drop)
                .iter()
                .for_each(|own| floors[own.index()] = start);
        }
        floors
    }

    /// Marks and returns the places that were not yet reached and now are.
    #[inline(never)]
    fn flood(&self, start: PlaceId, reached: &mut [bool], follows: impl Fn(&Link) -> bool) -> Vec<PlaceId> {
        let mut is_new = |place: PlaceId| !std::mem::replace(&mut reached[place.index()], true);
        let mut found = Vec::from_iter(is_new(start).then_some(start));
        let mut done = 0;
        while let Some(&place) = found.get(done) {
            done += 1;
            found.extend(
                self.links(place).iter().filter(|link| follows(link) && is_new(link.to)).map(|link| link.to),
            );
        }
        found
    }
}

impl std::ops::Index<PlaceId> for Places {
    type Output = Place;

    #[inline]
    fn index(&self, place: PlaceId) -> &Place {
        &self.places[place.index()]
    }
}
