//! The few bindings that the typed API lacks, or has only in a form that panics on what a mod or the engine may return.

use js_sys::{Array, JsString, Object};
use screeps::{Position, ResourceType, RoomObject, prelude::*};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A plain object used as a map, such as `Game.creeps`.
    #[wasm_bindgen(extends = Object)]
    pub type Table;

    #[wasm_bindgen(method, indexing_getter)]
    pub fn get(this: &Table, key: &JsValue) -> Option<Thing>;

    /// Any game object. A number that it lacks reads as 0, and an action returns the engine's code.
    #[derive(Clone)]
    pub type Thing;

    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn my(this: &Thing) -> Option<bool>;
    #[wasm_bindgen(method, getter = isPublic)]
    pub fn is_public(this: &Thing) -> Option<bool>;
    #[wasm_bindgen(method, getter = structureType)]
    pub fn structure_type(this: &Thing) -> screeps::StructureType;
    #[wasm_bindgen(method, getter = resourceType)]
    pub fn resource_type(this: &Thing) -> ResourceType;
    #[wasm_bindgen(method, getter)]
    pub fn hits(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = hitsMax)]
    pub fn hits_max(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn energy(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = energyCapacity)]
    pub fn energy_capacity(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn amount(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn cooldown(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = ticksToLive)]
    pub fn ticks_to_live(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = ticksToDecay)]
    pub fn ticks_to_decay(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = ticksToRegeneration)]
    pub fn ticks_to_regeneration(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = ticksToSpawn)]
    pub fn ticks_to_spawn(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = ticksToDeploy)]
    pub fn ticks_to_deploy(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = ticksRemaining)]
    pub fn ticks_remaining(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = lastCooldown)]
    pub fn last_cooldown(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = depositType)]
    pub fn deposit_type(this: &Thing) -> ResourceType;
    #[wasm_bindgen(method, getter)]
    pub fn level(this: &Thing) -> u8;
    #[wasm_bindgen(method, getter)]
    pub fn power(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn effect(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    fn effects(this: &Thing) -> Option<Array>;
    #[wasm_bindgen(method, getter)]
    pub fn store(this: &Thing) -> Option<Thing>;
    /// A creep's store under its older name. The engine builds each name apart, and its own checks use this one.
    #[wasm_bindgen(method, getter)]
    pub fn carry(this: &Thing) -> Option<Thing>;
    #[wasm_bindgen(method, getter)]
    pub fn body(this: &Thing) -> Option<Array>;
    #[wasm_bindgen(method, getter)]
    pub fn owner(this: &Thing) -> Option<Thing>;
    #[wasm_bindgen(method, getter)]
    pub fn username(this: &Thing) -> Option<String>;
    #[wasm_bindgen(method, getter = mineralType)]
    pub fn mineral_type(this: &Thing) -> Option<ResourceType>;
    #[wasm_bindgen(method, getter = mineralAmount)]
    pub fn mineral_amount(this: &Thing) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn powers(this: &Thing) -> Table;
    #[wasm_bindgen(method, getter)]
    pub fn shard(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter = spawnCooldownTime)]
    pub fn spawn_cooldown_time(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter = deleteTime)]
    pub fn delete_time(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter = "type")]
    pub fn order_type(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter = roomName)]
    pub fn room_name(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn price(this: &Thing) -> f64;
    #[wasm_bindgen(method, getter = remainingAmount)]
    pub fn remaining_amount(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter = totalAmount)]
    pub fn total_amount(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn created(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn time(this: &Thing) -> u32;
    #[wasm_bindgen(method, getter)]
    pub fn to(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn order(this: &Thing) -> Option<Thing>;
    #[wasm_bindgen(method, getter)]
    pub fn sign(this: &Thing) -> Option<Thing>;
    #[wasm_bindgen(method, getter)]
    pub fn text(this: &Thing) -> JsValue;
    #[wasm_bindgen(method, getter = avgPrice)]
    pub fn average_price(this: &Thing) -> f64;
    #[wasm_bindgen(method)]
    pub fn find(this: &Thing, kind: u16) -> Array;
    #[wasm_bindgen(method, js_name = getEventLog)]
    pub fn event_log(this: &Thing, raw: bool) -> Option<String>;

    #[wasm_bindgen(method, js_name = "move")]
    pub fn step(this: &Thing, direction: u8) -> i32;
    #[wasm_bindgen(method)]
    pub fn harvest(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn build(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn repair(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn dismantle(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn attack(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn heal(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = rangedAttack)]
    pub fn ranged_attack(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = rangedMassAttack)]
    pub fn ranged_mass_attack(this: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = rangedHeal)]
    pub fn ranged_heal(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = upgradeController)]
    pub fn upgrade_controller(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = reserveController)]
    pub fn reserve_controller(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = claimController)]
    pub fn claim_controller(this: &Thing, target: &Thing) -> i32;
    /// Throws if the account has never had a room.
    #[wasm_bindgen(method, catch, js_name = claimController)]
    pub fn claim_nothing(this: &Thing) -> Result<Option<i32>, JsValue>;
    #[wasm_bindgen(method, js_name = upgradeController)]
    pub fn upgrade_nothing(this: &Thing) -> Option<i32>;
    #[wasm_bindgen(method, js_name = attackController)]
    pub fn attack_controller(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn pickup(this: &Thing, target: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn withdraw(this: &Thing, target: &Thing, resource: ResourceType, amount: u32) -> i32;
    #[wasm_bindgen(method)]
    pub fn transfer(this: &Thing, target: &Thing, resource: ResourceType, amount: u32) -> i32;
    #[wasm_bindgen(method, js_name = drop)]
    pub fn drop_resource(this: &Thing, resource: ResourceType, amount: u32) -> i32;
    #[wasm_bindgen(method)]
    pub fn suicide(this: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = renewCreep)]
    pub fn renew_creep(this: &Thing, creep: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = recycleCreep)]
    pub fn recycle_creep(this: &Thing, creep: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = signController)]
    pub fn sign_controller(this: &Thing, controller: &Thing, text: &str) -> i32;
    #[wasm_bindgen(method, js_name = generateSafeMode)]
    pub fn generate_safe_mode(this: &Thing, controller: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = notifyWhenAttacked)]
    pub fn notify_when_attacked(this: &Thing, enabled: bool) -> i32;
    #[wasm_bindgen(method, js_name = spawnCreep)]
    pub fn spawn_creep(this: &Thing, body: &Array, name: &JsString) -> i32;
    #[wasm_bindgen(method, js_name = createConstructionSite)]
    pub fn create_construction_site(this: &Thing, x: u8, y: u8, kind: screeps::StructureType) -> i32;
    #[wasm_bindgen(method)]
    pub fn remove(this: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = activateSafeMode)]
    pub fn activate_safe_mode(this: &Thing) -> i32;
    #[wasm_bindgen(method)]
    pub fn unclaim(this: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = observeRoom)]
    pub fn observe_room(this: &Thing, room: &JsString) -> i32;
    #[wasm_bindgen(method, js_name = launchNuke)]
    pub fn launch_nuke(this: &Thing, at: &screeps::RoomPosition) -> i32;
    #[wasm_bindgen(method, js_name = boostCreep)]
    pub fn boost_creep(this: &Thing, creep: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = transferEnergy)]
    pub fn transfer_energy(this: &Thing, to: &Thing, amount: u32) -> i32;
    #[wasm_bindgen(method, js_name = runReaction)]
    pub fn run_reaction(this: &Thing, first: &Thing, second: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = produce)]
    pub fn produce(this: &Thing, product: ResourceType) -> i32;
    #[wasm_bindgen(method, js_name = processPower)]
    pub fn process_power(this: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = send)]
    pub fn send(this: &Thing, resource: ResourceType, amount: u32, to: &JsString) -> i32;
    #[wasm_bindgen(method, js_name = upgrade)]
    pub fn learn(this: &Thing, power: u32) -> i32;
    #[wasm_bindgen(method, js_name = spawn)]
    pub fn spawn_at(this: &Thing, power_spawn: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = renew)]
    pub fn renew_at(this: &Thing, power_spawn: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = enableRoom)]
    pub fn enable_room(this: &Thing, controller: &Thing) -> i32;
    #[wasm_bindgen(method, js_name = usePower)]
    pub fn use_power(this: &Thing, power: u32, target: Option<Thing>) -> i32;

    #[wasm_bindgen(js_namespace = PowerCreep, js_name = create)]
    pub fn create_power_creep(name: &str, class: &str) -> i32;
    #[wasm_bindgen(js_namespace = ["Game", "market"], js_name = getAllOrders)]
    pub fn all_orders(filter: &Object) -> Array;
    #[wasm_bindgen(js_namespace = ["Game", "market"], js_name = getHistory)]
    pub fn price_history(resource: ResourceType) -> JsValue;
    #[wasm_bindgen(js_namespace = ["Game", "market"])]
    pub fn deal(offer: &str, amount: u32, room: &JsString) -> i32;
    #[wasm_bindgen(js_namespace = ["Game", "market"], js_name = createOrder)]
    pub fn create_order(terms: &JsValue) -> i32;
    #[wasm_bindgen(js_namespace = ["Game", "market"], js_name = changeOrderPrice)]
    pub fn change_order_price(order: &str, price: f64) -> i32;
    #[wasm_bindgen(js_namespace = ["Game", "market"], js_name = cancelOrder)]
    pub fn cancel_order(order: &str) -> i32;
    /// Throws on a private server.
    #[cfg(feature = "mmo")]
    #[wasm_bindgen(catch, js_namespace = ["Game", "cpu"], js_name = generatePixel)]
    pub fn generate_pixel() -> Result<i32, JsValue>;
    #[wasm_bindgen(js_namespace = Game, js_name = getObjectById)]
    pub fn by_id(id: &JsValue) -> Option<Thing>;

    /// The global object. Its `Game` is replaced every tick, so it is never kept.
    type Globals;
    #[wasm_bindgen(method, getter = Game)]
    fn game(this: &Globals) -> Globals;
    #[wasm_bindgen(method, getter)]
    fn creeps(this: &Globals) -> Table;
    #[wasm_bindgen(method, getter)]
    fn rooms(this: &Globals) -> Table;
    #[wasm_bindgen(method, getter = powerCreeps)]
    fn power_creeps(this: &Globals) -> Table;
    #[wasm_bindgen(method, getter = constructionSites)]
    fn construction_sites(this: &Globals) -> Table;
    #[wasm_bindgen(method, getter)]
    fn flags(this: &Globals) -> Table;
    #[wasm_bindgen(method, getter)]
    fn market(this: &Globals) -> Globals;
    #[wasm_bindgen(method, getter)]
    fn orders(this: &Globals) -> Table;
    #[wasm_bindgen(method, getter = outgoingTransactions)]
    fn outgoing(this: &Globals) -> Array;
    #[wasm_bindgen(method, getter = incomingTransactions)]
    fn incoming(this: &Globals) -> Array;
}

fn globals() -> Globals {
    js_sys::global().unchecked_into()
}

/// This tick's `Game.creeps`, `Game.rooms` and `Game.constructionSites`.
pub fn tables() -> [Table; 3] {
    let game = globals().game();
    [game.creeps(), game.rooms(), game.construction_sites()]
}

pub fn power_creeps() -> Table {
    globals().game().power_creeps()
}

pub fn flags() -> Table {
    globals().game().flags()
}

pub fn own_orders() -> Table {
    globals().game().market().orders()
}

/// The newest first.
pub fn transactions(outgoing: bool) -> Array {
    let market = globals().game().market();
    if outgoing { market.outgoing() } else { market.incoming() }
}

impl Thing {
    pub fn pos(&self) -> Position {
        self.unchecked_ref::<RoomObject>().pos()
    }

    /// The level of a power or a natural effect on it, and the tick on which that ends.
    pub fn affected_by(&self, effect: u32, now: u32) -> (u8, u32) {
        let found = self.effects().into_iter().flat_map(things).find(|held| held.effect() == effect);
        found.map_or((0, 0), |held| (held.level(), now + held.ticks_remaining()))
    }

    /// What a room finds of one kind.
    pub fn found(&self, kind: screeps::find::Find) -> impl Iterator<Item = Thing> + use<> {
        things(self.find(kind as u16))
    }
}

pub fn things(array: Array) -> impl Iterator<Item = Thing> {
    (0..array.length()).map(move |index| array.get_unchecked(index).unchecked_into())
}
