//! One room in sight, and the handles by which orders find its objects again.

use screeps::find::Find;
use screeps::{ResourceType, RoomXY, SYSTEM_USERNAME, StructureController, StructureType};
use wasm_bindgen::{JsCast, JsValue};

use super::{blows, store, strangers, structures};
use crate::game::api::{Table, Thing, by_id};
use crate::geometry::SortSmall;
use crate::world::{Controller, Deposit, Holder, Kind, Mineral, Nuke, Room, Sign, Site, Source, Spill, Target};

/// `PWR_DISRUPT_SOURCE`, which the typed API lacks.
const DISRUPT_SOURCE: u32 = 11;
/// How often each kind of fact is read when nothing suggests that it has changed.
const CONTROLLER_TICKS: u32 = 5;
const COUNT_TICKS: u32 = 10;
const REMAINS_TICKS: u32 = 10;
const PILE_TICKS: u32 = 5;
const SCAN_TICKS: u32 = 100;

pub struct RoomHandles {
    name: JsValue,
    /// This tick's room.
    pub object: Thing,
    pub seen_at: u32,
    scanned_at: Option<u32>,
    structure_count: u32,
    /// Ids, in the order of the room's lists.
    structures: Vec<JsValue>,
    sites: Vec<JsValue>,
    sources: Vec<JsValue>,
    mineral: JsValue,
    deposits: Vec<JsValue>,
    remains: Vec<(Spill, JsValue)>,
    /// Piles come first among the room's spills.
    piles: Vec<JsValue>,
    /// This tick's objects.
    strangers: Vec<Thing>,
    /// The structures that the last tick's orders acted on, and whether more than their energy was moved.
    touched: Vec<(usize, bool)>,
    /// The last tick's orders may have added or removed a structure or site.
    pub rebuilt: bool,
    /// Where the last tick's orders struck.
    pub blows: Vec<RoomXY>,
    /// They may have made, grown or emptied a pile. A miner's own digging only grows one, so it does not count.
    pub spilled: bool,
    pub signed: bool,
    looted: bool,
    /// The last tick's orders harvested the mineral or a deposit.
    extracted: bool,
}

impl RoomHandles {
    pub fn new(name: JsValue) -> Self {
        Self {
            name,
            object: JsValue::UNDEFINED.unchecked_into(),
            seen_at: 0,
            scanned_at: None,
            structure_count: 0,
            structures: Vec::new(),
            sites: Vec::new(),
            sources: Vec::new(),
            mineral: JsValue::UNDEFINED,
            deposits: Vec::new(),
            remains: Vec::new(),
            piles: Vec::new(),
            strangers: Vec::new(),
            touched: Vec::new(),
            rebuilt: false,
            blows: Vec::new(),
            spilled: false,
            signed: false,
            looted: false,
            extracted: false,
        }
    }

    /// Returns whether the room is in sight.
    pub fn look_up(&mut self, rooms: &Table) -> bool {
        rooms.get(&self.name).map(|object| self.object = object).is_some()
    }

    pub fn controller(&self) -> Option<Thing> {
        self.typed().controller().map(JsCast::unchecked_into)
    }

    /// The object that an order names. It is marked to be read again, its goods too if `resource` is not energy.
    pub fn resolve(&mut self, room: &Room, target: Target, resource: ResourceType) -> Option<Thing> {
        let xy = target.pos.xy();
        let is_it = |spill: &Spill| (spill.holder, spill.xy, spill.resource) == (target.kind, xy, resource);
        let id = match target.kind {
            Kind::Pile => {
                self.spilled = true;
                self.piles.get(room.spills.iter().position(is_it)?)?
            }
            Kind::Stranger => {
                return self
                    .strangers
                    .get(room.strangers.iter().position(|stranger| stranger.pos == target.pos)?)
                    .cloned();
            }
            Kind::Creep(_) => return None,
            Kind::Structure(StructureType::Controller) => return self.controller(),
            Kind::Structure(kind) => {
                let index = room.index_of(kind, xy)?;
                self.touched.push((index, resource != ResourceType::Energy));
                self.structures.get(index)?
            }
            Kind::Site => {
                self.rebuilt = true;
                self.sites.get(room.sites.iter().position(|site| site.xy == xy)?)?
            }
            Kind::Source => self.sources.get(room.sources.iter().position(|source| source.xy == xy)?)?,
            Kind::Mineral => {
                self.extracted = true;
                self.touched.extend(room.index_of(StructureType::Extractor, xy).map(|index| (index, false)));
                let containers =
                    room.all(StructureType::Container).iter().filter(|container| container.xy.is_near_to(xy));
                self.touched.extend(containers.filter_map(|it| Some((room.index_of(it.kind, it.xy)?, true))));
                &self.mineral
            }
            Kind::Deposit => {
                self.extracted = true;
                self.deposits.get(room.deposits.iter().position(|deposit| deposit.xy == xy)?)?
            }
            Kind::Tombstone | Kind::Ruin => {
                self.looted = true;
                &self.remains.iter().find(|(spill, _)| is_it(spill))?.1
            }
        };
        by_id(id)
    }

    pub fn refresh(&mut self, room: &mut Room, now: u32, username: &mut Option<String>, allies: &[String]) {
        let returned = std::mem::replace(&mut self.seen_at, now) + 1 != now || self.scanned_at.is_none();
        let every = |ticks: u32| returned || (now + u32::from(room.name.packed_repr())).is_multiple_of(ticks);
        let [controller_due, count_due, remains_due, piles_due] =
            [CONTROLLER_TICKS, COUNT_TICKS, REMAINS_TICKS, PILE_TICKS].map(every);
        let was_visited = room.strangers.iter().any(|stranger| !stranger.is_keeper());
        let mut scan_due = self
            .scanned_at
            .is_none_or(|then| now.abs_diff(then) >= SCAN_TICKS + u32::from(room.name.packed_repr() % 13));
        if controller_due || was_visited {
            let level = room.controller.as_ref().map(|controller| controller.level);
            room.controller = self.typed().controller().map(|controller| read_controller(&controller, now, username));
            scan_due |= level != room.controller.as_ref().map(|controller| controller.level);
        }
        self.strangers = strangers::refresh(room, &self.object, now, allies);
        room.assailants = blows::assailants(room, &self.object);
        if room.our_controller().is_some() {
            (room.spawn_energy, room.spawn_capacity) =
                (self.typed().energy_available(), self.typed().energy_capacity_available());
        }
        let touched = std::mem::take(&mut self.touched);
        let blows = std::mem::take(&mut self.blows);
        structures::follow(room, &self.structures, &touched, &blows, now);
        if std::mem::take(&mut self.rebuilt) || scan_due || count_due || was_visited || !blows.is_empty() {
            let found = self.object.find(Find::Structures as u16);
            if std::mem::replace(&mut self.structure_count, found.length()) != self.structure_count || scan_due {
                self.structures = structures::scan(room, found, now);
                self.looted = true;
            }
            self.read_sites(room, now);
        }
        if scan_due {
            self.scanned_at = Some(now);
            self.read_sources(room, now);
        }
        if (std::mem::take(&mut self.signed) || scan_due) && room.our_controller().is_some() {
            room.sign = read_sign(self.controller().and_then(|it| it.sign()), username.get_or_insert_with(our_name));
        }
        if std::mem::take(&mut self.extracted) || scan_due || (count_due && !room.deposits.is_empty()) {
            self.read_minerals(room, now);
        }
        if count_due && room.our_controller().is_some() {
            let nukes = self
                .object
                .found(Find::Nukes)
                .map(|nuke| (nuke.pos().xy(), nuke.unchecked_ref::<screeps::Nuke>().time_to_land()));
            room.nukes = nukes.map(|(xy, flight)| Nuke { xy, lands_at: now + flight }).collect();
        }
        for (source, object) in room.sources.iter_mut().zip(self.sources.iter().map(by_id)) {
            let Some(object) = object else { continue };
            source.energy = object.energy();
            if controller_due {
                (source.capacity, source.refills_at) = (object.energy_capacity(), now + object.ticks_to_regeneration());
                if was_visited {
                    source.disrupted_until = object.affected_by(DISRUPT_SOURCE, now).1;
                }
            }
        }
        let remains_due = std::mem::take(&mut self.looted) || remains_due;
        if remains_due {
            self.read_remains();
        }
        if std::mem::take(&mut self.spilled) || remains_due || piles_due || was_visited {
            self.read_spills(room);
        }
    }

    fn typed(&self) -> &screeps::Room {
        self.object.unchecked_ref()
    }

    fn read_sites(&mut self, room: &mut Room, now: u32) {
        let before: Vec<RoomXY> = room.sites.drain(..).map(|site| site.xy).collect();
        self.sites.clear();
        for object in self.object.found(Find::MyConstructionSites) {
            let site = object.unchecked_ref::<screeps::ConstructionSite>();
            let left = site.progress_total().saturating_sub(site.progress());
            room.sites.push(Site { kind: site.structure_type(), xy: object.pos().xy(), left });
            self.sites.push(object.id());
        }
        // Those in a nest are removed.
        let foreign = room.our_controller().is_none().then(|| self.object.found(Find::HostileConstructionSites));
        let foreign: Vec<_> = foreign.into_iter().flatten().map(|site| site.pos().xy()).collect();
        if std::mem::replace(&mut room.foreign_sites, foreign) != room.foreign_sites
            || !room.sites.iter().map(|site| site.xy).eq(before)
        {
            room.changed_at = now;
        }
    }

    fn read_sources(&mut self, room: &mut Room, now: u32) {
        let mut sources: Vec<_> = self.object.found(Find::Sources).collect();
        sources.sort_small_by_key(|source| source.pos());
        self.sources = sources.iter().map(Thing::id).collect();
        let read = |source: &Thing| Source {
            xy: source.pos().xy(),
            energy: source.energy(),
            capacity: source.energy_capacity(),
            refills_at: now + source.ticks_to_regeneration(),
            disrupted_until: source.affected_by(DISRUPT_SOURCE, now).1,
        };
        room.sources = sources.iter().map(read).collect();
    }

    fn read_minerals(&mut self, room: &mut Room, now: u32) {
        let deposits: Vec<_> = self.object.found(Find::Deposits).collect();
        self.deposits = deposits.iter().map(Thing::id).collect();
        let read = |deposit: &Thing| Deposit {
            xy: deposit.pos().xy(),
            resource: deposit.deposit_type(),
            ready_at: now + deposit.cooldown(),
            last_cooldown: deposit.last_cooldown(),
            decays_at: now + deposit.ticks_to_decay(),
        };
        room.deposits = deposits.iter().map(read).collect();
        room.mineral = self.object.found(Find::Minerals).next().map(|object| {
            self.mineral = object.id();
            let mineral = object.unchecked_ref::<screeps::Mineral>();
            // A private server deals out fractions, and the last of them must be dug before any more will come.
            Mineral {
                xy: object.pos().xy(),
                kind: mineral.mineral_type(),
                amount: object.mineral_amount().ceil() as u32,
            }
        });
    }

    fn read_remains(&mut self) {
        self.remains.clear();
        for (find, holder) in [(Find::Tombstones, Kind::Tombstone), (Find::Ruins, Kind::Ruin)] {
            for object in self.object.found(find) {
                let goods = store::goods(&object);
                let held = goods
                    .iter()
                    .chain([(ResourceType::Energy, store::energy(&object))])
                    .filter(|(_, amount)| *amount > 0);
                self.remains.extend(held.map(|(resource, amount)| {
                    (Spill { holder, xy: object.pos().xy(), resource, amount }, object.id())
                }));
            }
        }
    }

    fn read_spills(&mut self, room: &mut Room) {
        self.piles.clear();
        room.spills.clear();
        for pile in self.object.found(Find::DroppedResources) {
            let (xy, resource, amount) = (pile.pos().xy(), pile.resource_type(), pile.amount());
            room.spills.push(Spill { holder: Kind::Pile, xy, resource, amount });
            self.piles.push(pile.id());
        }
        room.spills.extend(self.remains.iter().map(|(spill, _)| *spill));
    }
}

fn read_sign(sign: Option<Thing>, us: &str) -> Sign {
    match sign.and_then(|sign| Some((sign.username()?, sign.text().as_string().unwrap_or_default()))) {
        Some((name, _)) if name == SYSTEM_USERNAME => Sign::Fixed,
        Some((name, text)) if name == us => Sign::Ours(text),
        _ => Sign::Free,
    }
}

fn read_controller(controller: &StructureController, now: u32, username: &mut Option<String>) -> Controller {
    let object = controller.unchecked_ref::<Thing>();
    let after = |ticks: Option<u32>| ticks.map_or(0, |ticks| now + ticks);
    let mut read = Controller { xy: object.pos().xy(), level: controller.level(), ..Controller::default() };
    if read.level == 0 {
        if let Some(reservation) = controller.reservation() {
            let name = reservation.username();
            read.reserved_until = now + reservation.ticks_to_end();
            let us = username.get_or_insert_with(our_name);
            read.reserver = if name == *us { Holder::Us } else { Holder::Other(name.into()) };
        }
        return read;
    }
    let owner = || object.owner().and_then(|owner| owner.username()).unwrap_or_default();
    Controller {
        owner: if object.my() == Some(true) { Holder::Us } else { Holder::Other(owner().into()) },
        progress: controller.progress().unwrap_or(0),
        downgrades_at: after(controller.ticks_to_downgrade()),
        safe_until: after(controller.safe_mode()),
        safe_modes: controller.safe_mode_available(),
        safe_mode_ready_at: after(controller.safe_mode_cooldown()),
        power_enabled: controller.is_power_enabled(),
        upgrade_blocked_until: after(controller.upgrade_blocked()),
        ..read
    }
}

/// A room is in sight only through something of ours, so there is always a creep or a structure to ask.
pub fn our_name() -> String {
    let creep = screeps::game::creeps_jsstring().values().next().map(JsValue::from);
    let spawn = || screeps::game::spawns_jsstring().values().next().map(JsValue::from);
    creep.or_else(spawn).and_then(|ours| ours.unchecked_into::<Thing>().owner()?.username()).unwrap_or_default()
}
