//! Maps and queries.

use crate::{command, costs, finish, generate, run_in};

#[test]
fn every_family_is_solvable_or_not_as_asked() {
    for family in ["rooms", "contest", "perfect", "braided", "scatter:density=0.4", "corridor"] {
        let words = format!("grid --family {family} --size 5..20 --count 20");
        assert!(costs("grid", &generate(&words)).iter().all(|&cost| cost >= 1.0), "{words}");
        assert_eq!(costs("grid", &generate(&format!("{words} --unsolvable"))), [-1.0; 20], "{words}");
    }
}

#[test]
fn queries_share_maps_and_keep_their_moves() {
    let text = generate("grid --family rooms:queries=4 --size 20x12 --count 10");
    assert_eq!(text.matches("type octile\nheight 12\nwidth 20\nmap\n").count(), 3);
    let total = |words: &str| {
        costs("grid", &generate(&format!("grid --size 20 --count 20 {words}"))).iter().sum::<f64>()
    };
    let (octile, straight) = (total("--moves 8"), total("--moves 4"));
    assert!(octile < straight && straight.fract() == 0.0 && total("--placement far") > 1.5 * octile);
}

#[test]
fn a_folder_has_the_benchmarks_own_files_too() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words| run_in(folder.path(), words).unwrap();
    run("generate grid --family scatter:queries=5 --size 16 --count 15 --per-file 10 --out .");
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(run("solve grid 001-1.map.scen") + &run("solve grid 001-2.map.scen"), read("001.out"));
    let scenario = read("002.map.scen");
    assert_eq!(scenario.lines().next(), Some("version 1"));
    assert_eq!(scenario.lines().count(), 6);
    for (row, answer) in scenario.lines().skip(1).zip(read("002.out").lines()) {
        let fields: Vec<&str> = row.split('\t').collect();
        assert_eq!((&fields[1..4], fields[8].parse::<f64>()), (&["002.map", "16", "16"][..], answer.parse()));
    }
}

#[test]
fn a_built_in_set_is_what_its_command_prints() {
    let list = finish(&mut command("list grid")).unwrap();
    let sets: Vec<_> = list.lines().filter_map(|line| line.split_once(" generate grid ")).collect();
    assert_eq!(sets.len(), 3);
    for (name, words) in sets {
        assert_eq!(
            costs(&format!("grid {}", name.trim()), ""),
            costs("grid", &generate(&format!("grid {words}")))
        );
    }
}
