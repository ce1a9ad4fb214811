//! The two file formats.

use crate::{field, output, statelab};

fn assert_refused(words: &str, input: &str, cause: &str) {
    let (status, output, errors) = statelab(words, input);
    assert!(status == 2 && output.is_empty() && errors.contains(cause), "{input:?}: {errors}");
}

#[test]
fn a_puzzle_reads_the_same_however_it_is_written() {
    let plans = output("solve tiles --plan", "1 4 2 3 0 5 6 7 8\n1 0 2 3 4 5 6 7 8\n");
    for input in [
        "7 1 4 2 3 0 5 6 7 8\n8 1 0 2 3 4 5 6 7 8",
        "a: 1 4 2 3 0 5 6 7 8 # two moves\r\n\r\nb: 1 0 2 3 4 5 6 7 8\r\n",
        "1 4 2\n3 0 5\n6 7 8\n\n1 0 2\n3 4 5\n6 7 8\n",
        "1 4 2\n3 _ 5\n6 7 8\n1 _ 2\n3 4 5\n6 7 8\n",
        "1 4 2 / 3 0 5 / 6 7 8\n1 0 2 / 3 4 5 / 6 7 8\n",
        "[1, 4, 2, 3, 0, 5, 6, 7, 8]\n[[1, 0, 2], [3, 4, 5], [6, 7, 8]]\n",
        "Two puzzles\nfor the class\n```\n1.0 4.0 2.0 3.0 0.0 5.0 6.0 7.0 8.0\n1 0 2 3 4 5 6 7 8\n```\n",
        "\u{feff}id,a,b,c,d,e,f,g,h,i\n1,1,4,2,3,0,5,6,7,8\n2,1,0,2,3,4,5,6,7,8\n",
    ] {
        assert_eq!(output("solve tiles --plan", input), plans, "{input:?}");
    }
}

#[test]
fn ids_name_the_cases() {
    assert_eq!(field("instance", "solve tiles", "12 1 0 2 3\n5 0 1 2 3\n"), ["12", "5"]);
    assert_eq!(field("instance", "solve pancake", "0 1 0 2\n1 2 1 0\n"), ["0", "1"]);
}

#[test]
fn a_rectangle_takes_its_shape_from_the_option_the_file_or_its_rows() {
    let tiles = "3 1 2 0 4 5";
    assert_eq!(output("solve tiles --size 3x2", tiles), "1\n");
    assert_eq!(output("solve tiles", &format!("size 3x2\n{tiles}")), "1\n");
    assert_eq!(output("solve tiles", "3 1 2\n0 4 5\n\n2 1\n0 3\n4 5"), "1\n1\n");
    assert_eq!(output("solve tiles", "blank last\n1 2 3\n4 0 5"), "1\n");
    assert_refused("solve tiles", tiles, "give --size WxH");
    assert_refused("solve tiles", "1 0 2 3 4 5 6 7 8 9", "5x2 or 2x5");
    assert_refused("solve tiles --size 2x3", &format!("size 3x2\n{tiles}"), "the file says 3x2");
}

#[test]
fn a_bad_puzzle_is_refused_with_its_cause() {
    for (input, cause) in [
        ("", "no puzzle"),
        ("0 1 2 3 4 5 6 7 7", "tile 7 appears twice, and 8 is missing"),
        ("1 2 3 4 5 6 7 8 9", "tile 9 is out of range, and 0 is missing"),
        ("0 1 2 3 4 5 6 7 y", "`y`"),
        ("0 1 2 3.5", "`3.5`"),
        ("0 1 2\n3 4\n6 7 8", "this row has 2 tiles"),
        ("9 0 1 2 3\n1 0 2 3", "give every line an id, or none"),
        (&crate::line(&(0..36).collect::<Vec<_>>()), "at most 25 cells"),
    ] {
        assert_refused("solve tiles", input, cause);
    }
    assert_refused("solve tiles --blank middle", "0 1 2 3", "`first` or `last`");
    assert_refused("solve tiles --size 1x4", "0 1 2 3", "at least 2x2");
}

#[test]
fn a_stack_reads_the_same_however_it_is_written() {
    let plans = output("solve pancake --plan", "2 3 1\n2 1 4 3\n");
    for input in ["1 2 0\n1 0 3 2", "8 2 3 1\n9 2 1 4 3", "one: [2, 3, 1]\r\ntwo: [2, 1, 4, 3]\r\n"] {
        assert_eq!(output("solve pancake --plan", input), plans, "{input:?}");
    }
}

#[test]
fn a_first_number_that_could_be_an_id_gets_a_note() {
    let (_, cost, notes) = statelab("solve pancake", "3 1 2");
    assert!(cost == "2\n" && notes.contains("give --size 2"), "{notes}");
    assert_eq!(statelab("solve pancake --size 2", "3 1 2"), (0, "0\n".to_owned(), String::new()));
}

#[test]
fn a_bad_stack_is_refused_with_its_cause() {
    assert_refused("solve pancake", "", "no stack");
    assert_refused("solve pancake", "2 1 3 4\n2 1 3 3", "pancake 3 appears twice, and 4 is missing");
    assert_refused("solve pancake --size 5", "2 1 3", "the size is 5");
    assert_refused("solve pancake", &crate::line(&(1..=26).collect::<Vec<_>>()), "1 to 25 pancakes");
}
