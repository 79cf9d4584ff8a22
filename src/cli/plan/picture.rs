//! A plan drawn on its room, with a legend.

use embedded_graphics::{
    mono_font::ascii::{FONT_6X10, FONT_8X13, FONT_8X13_BOLD, FONT_10X20},
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{Circle, Line, Rectangle, RoundedRectangle},
    text::Alignment,
};
use formicary::blueprint::{Placement, Plan, Role, Survey};
use formicary::geometry::tiles;
use screeps::{RoomName, RoomXY, StructureType::*, Terrain};

use super::canvas::Canvas;

const TILE: i32 = 20;
const MARGIN: i32 = 24;
const LEGEND_LEFT: i32 = 2 * MARGIN + 50 * TILE;
const LEGEND_WIDTH: i32 = 290;
const LEGEND_ROW: i32 = 26;
const MOST_FLAWS_SHOWN: usize = 3;

const fn rgb(hex: u32) -> Rgb888 {
    Rgb888::new((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const PAPER: Rgb888 = rgb(0x15171a);
const INK: Rgb888 = rgb(0xe6e6e6);
const WALL: Rgb888 = rgb(0x0a0a0a);
/// Outside the perimeter, then inside.
const PLAIN: [Rgb888; 2] = [rgb(0x33363a), rgb(0x3d4756)];
const SWAMP: [Rgb888; 2] = [rgb(0x2c3a20), rgb(0x38503a)];
const ROAD: Rgb888 = rgb(0x858585);

#[derive(Clone, Copy)]
enum Symbol {
    Ground(Rgb888),
    Dot(Rgb888, u32),
    Disc(Rgb888, &'static str),
    Block(Rgb888, &'static str),
    Frame(Rgb888, u32),
}

type Selects = fn(&Placement) -> bool;

/// In the order of the legend. They are drawn from last to first.
const STRUCTURES: [(&str, Symbol, Selects); 19] = [
    ("Perimeter rampart", Symbol::Frame(rgb(0x4fdc6a), 19), |it| it.role == Role::Perimeter),
    ("Covering rampart", Symbol::Frame(rgb(0x3fb8b0), 19), |it| it.role == Role::Cover),
    ("Spawn", Symbol::Disc(rgb(0xffffff), "S"), |it| it.kind == Spawn),
    ("Extension, level 2-3", Symbol::Dot(rgb(0xfff27a), 15), |it| it.kind == Extension && it.level <= 3),
    ("Extension, level 4-5", Symbol::Dot(rgb(0xf0b93c), 13), |it| it.kind == Extension && matches!(it.level, 4 | 5)),
    ("Extension, level 6-8", Symbol::Dot(rgb(0xb07d35), 11), |it| it.kind == Extension && it.level >= 6),
    ("Tower", Symbol::Disc(rgb(0xff6257), "T"), |it| it.kind == Tower),
    ("Storage", Symbol::Block(rgb(0xffa030), "St"), |it| it.kind == Storage),
    ("Terminal", Symbol::Block(rgb(0xdcdcdc), "Te"), |it| it.kind == Terminal),
    ("Link", Symbol::Block(rgb(0x62b8ff), "Li"), |it| it.kind == Link),
    ("Input lab", Symbol::Disc(rgb(0xff8ae0), "I"), |it| it.role == Role::Input),
    ("Output lab", Symbol::Disc(rgb(0xb48cff), "L"), |it| it.role == Role::Output),
    ("Factory", Symbol::Block(rgb(0xb9a58c), "F"), |it| it.kind == Factory),
    ("Power spawn", Symbol::Block(rgb(0xf0708c), "P"), |it| it.kind == PowerSpawn),
    ("Nuker", Symbol::Block(rgb(0xc3d655), "N"), |it| it.kind == Nuker),
    ("Observer", Symbol::Disc(rgb(0x86e3c3), "O"), |it| it.kind == Observer),
    ("Extractor", Symbol::Frame(rgb(0xffffff), 21), |it| it.kind == Extractor),
    ("Container", Symbol::Block(rgb(0x9c8f5a), "c"), |it| it.kind == Container),
    ("Road", Symbol::Dot(ROAD, 7), |it| it.kind == Road),
];
const SOURCE: Symbol = Symbol::Block(rgb(0xffee00), "E");
const CONTROLLER: Symbol = Symbol::Block(rgb(0xff5ce1), "C");
const MINERAL: Symbol = Symbol::Block(rgb(0x9be8ff), "M");
const SEAT: Symbol = Symbol::Frame(rgb(0xf5f5f5), 8);

/// Draws what `level` allows of `plan`.
pub fn draw(name: RoomName, survey: &Survey, plan: &Plan, level: u8) -> Canvas {
    let mut canvas = Canvas::new(Size::new((LEGEND_LEFT + LEGEND_WIDTH) as u32, LEGEND_LEFT as u32), PAPER);
    let allowed: Vec<Placement> = plan.placements.iter().copied().filter(|it| it.level <= level).collect();
    draw_ground(&mut canvas, survey, plan);
    let roads: Vec<RoomXY> = allowed.iter().filter(|it| it.kind == Road).map(|it| it.xy).collect();
    for &from in &roads {
        for &to in roads.iter().filter(|&&to| to > from && to.is_near_to(from)) {
            let corners = [RoomXY::new(from.x, to.y), RoomXY::new(to.x, from.y)];
            if corners.contains(&from) || !corners.iter().any(|corner| roads.contains(corner)) {
                canvas.stroke(Line::new(centre(from), centre(to)), ROAD, 3);
            }
        }
    }
    let marks = plan.upgrade_seats.iter().chain([&plan.hub]).map(|&xy| (xy, SEAT));
    let marks = marks.chain(survey.sources.iter().map(|&xy| (xy, SOURCE)));
    for (xy, symbol) in marks.chain([(survey.controller, CONTROLLER)]).chain(survey.mineral.map(|xy| (xy, MINERAL))) {
        symbol.draw(&mut canvas, centre(xy));
    }
    for (_, symbol, selects) in STRUCTURES.iter().rev() {
        allowed.iter().filter(|it| selects(it)).for_each(|it| symbol.draw(&mut canvas, centre(it.xy)));
    }
    canvas.write(
        &format!("{name} at level {level}"),
        Point::new(LEGEND_LEFT, MARGIN + 10),
        &FONT_10X20,
        INK,
        Alignment::Left,
    );
    draw_legend(&mut canvas, &allowed, &notes(survey, plan));
    canvas
}

fn centre(xy: RoomXY) -> Point {
    Point::new(xy.x.u8().into(), xy.y.u8().into()) * TILE + Point::new_equal(MARGIN + TILE / 2 - 1)
}

fn draw_ground(canvas: &mut Canvas, survey: &Survey, plan: &Plan) {
    let inside = plan.inside(&survey.ground);
    for xy in tiles() {
        let colour = match survey.ground[xy] {
            Terrain::Wall => WALL,
            Terrain::Plain => PLAIN[usize::from(inside[xy])],
            Terrain::Swamp => SWAMP[usize::from(inside[xy])],
        };
        Symbol::Ground(colour).draw(canvas, centre(xy));
        if xy.x == xy.y && xy.x.u8() % 5 == 0 {
            for at in [Point::new(centre(xy).x, MARGIN / 2), Point::new(MARGIN / 2, centre(xy).y)] {
                canvas.write(&xy.x.to_string(), at, &FONT_6X10, INK, Alignment::Center);
            }
        }
    }
}

fn notes(survey: &Survey, plan: &Plan) -> Vec<String> {
    let mut notes = vec![format!("The plan is {}.", if plan.complete { "complete" } else { "reduced" })];
    notes.extend(plan.all(Spawn).next().map(|spawn| format!("First spawn: {}", spawn.xy)));
    notes.extend(plan.least_tower_damage().map(|damage| format!("Least tower damage: {damage}")));
    notes.extend(plan.flaws(survey).iter().take(MOST_FLAWS_SHOWN).map(ToString::to_string));
    notes
}

fn draw_legend(canvas: &mut Canvas, allowed: &[Placement], notes: &[String]) {
    let counted = STRUCTURES
        .map(|(label, symbol, selects)| (label, symbol, Some(allowed.iter().filter(|it| selects(it)).count())));
    let scenery = [
        ("Hub or upgrader's seat", SEAT),
        ("Source", SOURCE),
        ("Controller", CONTROLLER),
        ("Mineral", MINERAL),
        ("Plain", Symbol::Ground(PLAIN[0])),
        ("Swamp", Symbol::Ground(SWAMP[0])),
        ("Wall", Symbol::Ground(WALL)),
        ("Inside the perimeter", Symbol::Ground(PLAIN[1])),
    ];
    let mut at = Point::new(LEGEND_LEFT, MARGIN + 2 * LEGEND_ROW);
    for (label, symbol, count) in counted.into_iter().chain(scenery.map(|(label, symbol)| (label, symbol, None))) {
        symbol.draw(canvas, at + Point::new(TILE / 2, 0));
        canvas.write(label, at + Point::new(TILE + 12, 0), &FONT_8X13, INK, Alignment::Left);
        if let Some(count) = count {
            canvas.write(
                &count.to_string(),
                at + Point::new(LEGEND_WIDTH - 2 * MARGIN, 0),
                &FONT_8X13,
                INK,
                Alignment::Right,
            );
        }
        at.y += LEGEND_ROW;
    }
    let columns = (LEGEND_WIDTH as u32 / FONT_8X13.character_size.width - 1) as usize;
    for note in notes {
        let split = note.get(..columns).and_then(|line| line.rfind(' ')).unwrap_or(note.len());
        for line in [&note[..split], &note[split..]].into_iter().filter(|line| !line.is_empty()) {
            at.y += 20;
            canvas.write(line, at, &FONT_8X13, INK, Alignment::Left);
        }
    }
}

impl Symbol {
    fn draw(self, canvas: &mut Canvas, at: Point) {
        let square = |side| Rectangle::with_center(at, Size::new_equal(side));
        match self {
            Self::Ground(colour) => canvas.fill(square(TILE as u32), colour),
            Self::Dot(colour, diameter) => canvas.fill(Circle::with_center(at, diameter), colour),
            Self::Disc(colour, _) => canvas.fill(Circle::with_center(at, 19), colour),
            Self::Block(colour, _) => {
                canvas.fill(RoundedRectangle::with_equal_corners(square(18), Size::new_equal(3)), colour)
            }
            Self::Frame(colour, side) => canvas.stroke(square(side), colour, 2),
        }
        if let Self::Disc(_, letters) | Self::Block(_, letters) = self {
            canvas.write(letters, at + Point::new(1, 0), &FONT_8X13_BOLD, WALL, Alignment::Center);
        }
    }
}
