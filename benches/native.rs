//! What the library and the command line take, at a usual size and at ten times that:
//! `cargo test --release --bench native -- --nocapture --test-threads 1`
//!
//! Each figure is the fastest of three runs.

use std::collections::BTreeMap;
use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use formicary::pheromone::{Field, Hook, Needs, PheromoneManager, Recorder, Signal};
use screeps::RoomName;

const TICKS: u32 = 10_000;

/// Prints one row. `prepare` is given the size, and what it returns is timed.
fn compare<Run: FnMut()>(what: &str, usual: usize, prepare: impl Fn(usize) -> Run) {
    let [small, large] = [usual, 10 * usual].map(|size| {
        let mut run = prepare(size);
        let milliseconds = |_| {
            let start = Instant::now();
            run();
            start.elapsed().as_secs_f64() * 1000.0
        };
        (0..3).map(milliseconds).fold(f64::MAX, f64::min)
    });
    println!("| {what} | {usual} | {small:.1} ms | {large:.1} ms | {:.1} times |", large / small);
}

fn rooms(count: usize) -> impl Iterator<Item = RoomName> + Clone {
    let side = count.isqrt();
    (0..count).map(move |at| RoomName::new(&format!("W{}N{}", at % side, at / side)).unwrap())
}

/// Every room is a nest, and an alarm goes round them.
fn play(count: usize, ticks: u32, mut each_tick: impl FnMut(&mut Field)) {
    let (mut field, nests) = (Field::default(), Vec::from_iter(rooms(count)));
    field.set_owned(&nests, 0);
    nests.iter().for_each(|&nest| field.set_exits(nest, [true; 4]));
    for tick in 1..=ticks {
        if tick % 100 == 0 {
            field.fire(nests[tick as usize / 100 % count], Hook::HostileDetected { count: 9, danger: 2 }, tick);
        }
        field.advance(tick);
        each_tick(&mut field);
    }
}

#[test]
fn the_library() {
    compare("PheromoneManager: 10,000 ticks, by rooms", 50, |count| {
        move || {
            let manager = PheromoneManager::default();
            let mut swarms: BTreeMap<_, _> = rooms(count).map(|room| (room, manager.new_swarm(0))).collect();
            let needs = Needs::from_fn(|signal| if signal == Signal::Defense { 20.0 } else { 50.0 });
            for tick in (5..=TICKS).step_by(5) {
                swarms.values_mut().for_each(|swarm| _ = manager.update_pheromones(swarm, &needs, tick));
                manager.apply_diffusion(&mut swarms, |_| [true; 4]);
            }
            black_box(swarms);
        }
    });
    compare("Field: 10,000 ticks, by rooms", 50, |count| move || play(count, TICKS, |field| _ = black_box(field)));
}

fn formicary(folder: &Path, line: String) -> impl FnMut() + use<> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_formicary"));
    command.current_dir(folder).args(line.split(' '));
    move || {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn the_command_line() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: String| formicary(folder.path(), line);
    let replay = |count, ticks| {
        let (mut recorder, mut text) = (Recorder::default(), String::new());
        play(count, ticks, |field| text.extend(recorder.record(field).map(|lines| lines.text)));
        fs::write(folder.path().join("game.rec"), text).unwrap();
        run("tune game.rec".into())
    };
    compare("tune: 10,000 ticks, by rooms", 20, |count| replay(count, TICKS));
    compare("tune: 100 rooms, by ticks", TICKS as usize, |ticks| replay(100, ticks as u32));
    compare("tune: by steps of a sweep", 2, |steps| run(format!("tune siege --sweep falloff=0.2..0.6:{steps}")));
    compare("tune: by rooms in a settings file", 20, |count| {
        let lines = rooms(count).map(|room| format!("rooms.{room}.updateInterval = 10\n"));
        fs::write(folder.path().join("other.toml"), lines.collect::<String>()).unwrap();
        run("tune raid --try other.toml".into())
    });
    let race = |rows, ants| run(format!("maze --random 100x{rows} --ants {ants} --complete 60 --seed 1"));
    compare("maze: 100x100, by ants of each kind", 4, |ants| race(100, ants));
    compare("maze: 40 of each kind, by rows of 100", 10, |rows| race(rows, 40));
}
