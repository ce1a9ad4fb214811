use super::{Desk, MAZE, PUZZLE};

fn as_people_save_it(case: &str, terminator: &str) -> Vec<Vec<u8>> {
    let clean = format!("{case}{case}{terminator}\n");
    let (header, _) = case.split_once('\n').unwrap();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "  \n"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(header, &header.replace(' ', "\t")),
        clean.replace(header, &header.replace(' ', ", ")),
        format!("\u{feff}{clean}"),
        format!("{clean}\u{1a}"),
        format!("Sample Input\n\n{clean}"),
        format!("\n{case}\n\n{case}\n{terminator}"),
        format!("{case}{}", case.trim_end()),
    ];
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}

#[test]
fn a_file_as_people_save_it_has_the_clean_ones_answers() {
    let dotted = MAZE.replace("#   #", "#...#");
    for (domain, case, terminator, answers) in [
        ("ghosts", MAZE, "0 0 0", "7\n7\n"),
        ("ghosts", &dotted, "0 0 0", "7\n7\n"),
        ("cubes", PUZZLE, "0 0", "3\n3\n"),
        ("cubes", "2 1\nrbw\nrww\neww\n", "0 0", "3\n3\n"),
    ] {
        for bytes in as_people_save_it(case, terminator) {
            let desk = Desk::new().with("café.in", &bytes);
            assert_eq!(desk.output(&format!("solve {domain} café.in"), ""), answers, "{bytes:?}");
        }
    }
}

#[test]
fn a_damaged_file_gets_its_line_a_mend_and_no_answer() {
    for (domain, text, line) in [
        ("ghosts", MAZE.replace("#   #", "# #"), 4),
        ("ghosts", MAZE.replace('B', " "), 1),
        ("ghosts", MAZE.replace("#   #", "# a #"), 5),
        ("ghosts", format!("{MAZE}5 5 2\n#####\n"), 7),
        ("ghosts", format!("{MAZE}0 0 0\n{MAZE}"), 8),
        ("ghosts", "99999 99999 3\n".to_owned(), 1),
        ("ghosts", String::new(), 1),
        ("cubes", PUZZLE.replace('B', "E"), 4),
        ("cubes", MAZE.to_owned(), 1),
    ] {
        let ran = Desk::new().with("bad.in", &text).ending(2, &format!("solve {domain} bad.in"), "");
        assert!(ran.errors.starts_with(&format!("error: bad.in:{line}:")), "{text:?}: {}", ran.errors);
        assert!(ran.errors.contains("help:") && ran.output.is_empty(), "{ran:?}");
    }
}
