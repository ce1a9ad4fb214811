//! A domain with every optional part, in a catalog.

use statelab::domains::{
    Domain, Drawing, HeuristicOffer, Model, ModelVisitor, Piece, Reading, read_instances,
};
use statelab::generators::{BuiltinSet, Generator, Random, Recipe};
use statelab::input::{InputError, Line, Source};
use statelab::problem::{Cost, Direction, Guarantee, Heuristic};
use statelab::search::{Budget, Limits, Stop};
use statelab::{Catalog, Offer, Spec, SpecError};

use crate::own_problem::{Descent, Halves, Stairs};

struct Staircases;

impl Domain for Staircases {
    type Instance = u8;
    type State = u8;

    fn offer(&self) -> Offer {
        Offer::new("stairs", "one or two at a time").option("extra", Some("0"), "more stairs")
    }

    fn read(&self, source: &Source, reading: &mut Reading<u8>) -> Result<(), InputError> {
        let extra: Option<u8> = reading.options().parse("extra").ok().flatten();
        for line in source.lines().filter(|line: &Line<'_>| !line.is_blank()) {
            match *line.fields().collect::<Vec<_>>() {
                ["#", ..] => reading.note(line, "skipped a comment"),
                [top] => {
                    let top = line.parse::<u8>(top, "the top")? + extra.unwrap_or(0);
                    let name = format!("line {}", line.number());
                    reading.push(line, top).named(&name).expecting(top.div_ceil(2).into(), 0.0);
                    reading.breaches(|| (top > 100).then(|| line.error("too high").column(1)));
                }
                _ => reading
                    .fault(line.error_at(line.text(), "expected one number").help("remove the rest"))?,
            }
        }
        Ok(())
    }

    fn write(&self, tops: &[u8]) -> String {
        tops.iter().map(|top| format!("{top}\n")).collect()
    }

    fn with_model<V: ModelVisitor<u8>>(&self, &top: &u8, visitor: V) -> Result<V::Output, Stop> {
        visitor.visit(&Stairs(top))
    }

    fn heuristics(&self) -> Vec<HeuristicOffer> {
        vec![HeuristicOffer::new("halves", Guarantee::Consistent, "half the stairs")]
    }

    fn start(&self, _: &u8) -> u8 {
        0
    }

    fn is_solved(&self, top: &u8, stair: &u8) -> bool {
        top == stair
    }

    fn check_move(&self, _: &u8, from: &u8, to: &u8) -> Result<Cost, String> {
        matches!(to.checked_sub(*from), Some(1 | 2)).then_some(1).ok_or("too far".to_owned())
    }

    fn draw(&self, &top: &u8) -> Drawing<u8> {
        let climber =
            |&stair: &u8| vec![Piece::new(stair.into(), 0, "x").wide(1).palette(2).colour(0x0072b2)];
        let width = usize::from(top) + 1;
        let drawing = match top % 3 {
            0 => Drawing::map(width, 2, climber),
            1 => Drawing::board(width, 2, climber),
            _ => Drawing::bars(width, 2, climber),
        };
        drawing.walls(|_, y| y == 1).goal(climber(&top))
    }

    fn default_max_cost(&self) -> Option<Cost> {
        None
    }

    fn cost_scale(&self, _: &u8) -> Cost {
        1
    }
}

impl Model for Stairs {
    type State = u8;

    fn unpack(&self, stair: u8) -> u8 {
        stair
    }

    fn is_hopeless(&self) -> bool {
        false
    }

    fn heuristic(&self, _name: &str, direction: Direction, _: &Budget) -> Result<impl Heuristic<u8>, Stop> {
        Ok(Halves(if direction == Direction::Forward { self.0 } else { 0 }))
    }
}

struct Carpenter;

impl Generator<Staircases> for Carpenter {
    fn families(&self) -> Vec<Offer> {
        vec![Offer::new("short", "up to a size").option("size", Some("9"), "the most stairs")]
    }

    fn generate(&self, recipe: &Recipe<'_, u8>, random: &mut Random) -> Result<u8, SpecError> {
        if recipe.unsolvable() || recipe.cost().is_some_and(|costs| *costs.start() > 100) {
            return Err(SpecError::new(format!("`{}` has no such stairs", recipe.family().name())));
        }
        Ok(random.below(recipe.option("size")?) as u8)
    }

    fn vary(&self, top: &u8, _: &Recipe<'_, u8>, _: &mut Random) -> Option<u8> {
        top.checked_add(1)
    }

    fn exports(&self, stem: &str, tops: &[u8], costs: &[f64]) -> Vec<(String, String)> {
        vec![(format!("{stem}.txt"), format!("{tops:?} {costs:?}"))]
    }
}

fn catalog() -> Catalog {
    let descent = Offer::new("descent", "greedy").informed().parallel().choice("mood", &["calm"], "");
    let build = |spec: &Spec| spec.get("mood").map(|_| Descent).ok_or(SpecError::new("no mood"));
    let nothing = HeuristicOffer::new("nothing", Guarantee::Admissible, "zero again");
    Catalog::default()
        .domain(Staircases)
        .generator::<Staircases>(Carpenter)
        .builtin_set::<Staircases>(
            BuiltinSet::new("sample", "one flight", || "9\n".to_owned()).answers("5\n"),
        )
        .heuristic::<Staircases, _>(nothing, |_, _| |_: &u8| 0)
        .strategy_for::<Staircases, _>(descent.clone(), build)
        .strategy(descent, build)
}

#[test]
fn a_registered_domain_gets_every_strategy() {
    let tops = read_instances(&Staircases, &Source::new("flights", "# two\n9\n\n4\n")).unwrap();
    assert_eq!(Staircases.write(&tops), "9\n4\n");
    for strategy in
        ["auto", "bfs:store=dense", "par-bibfs", "astar:h=nothing", "idastar", "mm", "bae", "descent"]
    {
        let report = catalog().search::<Staircases>(&tops[0], strategy, Limits::default()).unwrap();
        assert_eq!(report.plan().map(|plan| plan.cost), Some(5), "{strategy}");
    }
    let layers = catalog().layers::<Staircases>(&tops[1], "bfs", Limits::default()).unwrap();
    assert_eq!(layers.forward_layers, [1, 2, 2]);
    assert!(Catalog::new().search::<Staircases>(&9, "bfs", Limits::default()).is_err());
    #[cfg(feature = "cli")]
    let _: fn(Catalog) -> std::process::ExitCode = Catalog::main;
}

#[test]
fn a_visitor_gets_the_model() {
    struct Start;

    impl ModelVisitor<u8> for Start {
        type Output = u8;

        fn visit<M: Model<State = u8>>(self, model: &M) -> Result<u8, Stop> {
            Ok(model.unpack(model.start()))
        }
    }
    assert_eq!(Staircases.with_model(&9, Start), Ok(0));
}

#[test]
fn input_errors_name_their_place() {
    let source = Source::read("flights", &b"9\r\n4 4\r\n"[..]).unwrap();
    assert_eq!((source.name(), source.path()), ("flights", None));
    let error = read_instances(&Staircases, &source).unwrap_err();
    assert!(error.to_string().starts_with("flights:2:1: expected one number"), "{error}");
    let errors: [Box<dyn std::error::Error + Send + Sync>; 4] = [
        Source::open("no such file").unwrap_err().into(),
        InputError::new("no such file", "gone").into(),
        "no such file:=".parse::<Spec>().unwrap_err().into(),
        Stop::needs("no such file").into(),
    ];
    errors.iter().for_each(|error| assert!(error.to_string().contains("no such file"), "{error}"));
}

#[test]
fn random_numbers_follow_from_their_seed() {
    let draw = |seed| {
        let (mut random, mut items) = (Random::new(seed, 0), [1, 2, 3]);
        random.shuffle(&mut items);
        (random.word(), random.below(10), random.chance(0.5), random.pick(&items).copied(), items)
    };
    assert_eq!(draw(1), draw(1));
    assert_ne!(draw(1), draw(2));
}
