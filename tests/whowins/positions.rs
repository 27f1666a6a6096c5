//! `table --positions`, and tables as Markdown and LaTeX.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde_json::json;

use crate::support::{Run, run, run_in, run_with};

/// Wythoff's losses are (0, 0), (1, 2), (3, 5), (4, 7), (6, 10), … and their mirror images.
const WYTHOFF: &str = "x,y,outcome\n3,5,lose\n8,6,win\n1,2,lose\n3,5,lose\n";

fn listed(game: &str, positions: impl AsRef<[u8]>, more: &[&str]) -> Run {
    run_with(&[&["table", game, "--positions", "-", "--format", "csv"], more].concat(), positions)
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let plain = "x,y\n3,5\n8,6\n1,2\n3,5\n";
    let tabbed = plain.replace(',', "\t");
    let utf16 = [0xFF, 0xFE].into_iter().chain(tabbed.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(listed("one-stone", utf16.collect::<Vec<u8>>(), &[]).exits(0).stdout, WYTHOFF);
    for text in [
        plain,
        "\u{feff}x;y\r\n3;5\r\n8;6\r\n1;2\r\n3;5",
        "sep=;\nMy positions, by x and y;;\n2026-01-05\n;;\n x ; y ;\n 3 ; 5 ;\n;;\n\n8;6;\n1,0;2,00;\n3;5;\n;;\n",
        "\"x\", \"y\"\r\"3\", \"5\"\r8, 6\r1, 2\r3.0, +5\r",
        "x,y\n3e+00,5.000e+00\n8,6\n1,2\n3,5\n",
        "X\nx,y,# why\n3,5,first\n8,6,second\n\nx,y,# why\n1,2\n3.000000,5\n",
        "# x,y\n3,5\n8,6\n1,2\n3,5\n",
        "# x y\n3.000000000000000000e+00 5\n8 6\n1 2\n3 5\n",
        "X  Y\n3  5\n 8 6\n１ ２\n3 5\n",
        ",x,# why,y,outcome\n0,3,\"two\nlines\",5,win\n1,8,,6\n,x,# why,y,outcome\n2,1,a,2,\n3,3,b,2**2+1,\n",
        "{\"x\": 3, \"y\": 5}\n\n{\"y\": 6, \"x\": 8.0}\n{\"x\": \"1\", \"y\": 2, \"#\": null}\n{\"x\": 3, \"y\": 5}",
        "[\n{\"at\": {\"x\": 3, \"y\": 5}, \"outcome\": \"win\"},\n{\"x\":8,\"y\":6},{\"x\":1,\"y\":2},{\"x\":3,\"y\":5}]",
    ] {
        assert_eq!(listed("one-stone", text, &[]).exits(0).stdout, WYTHOFF, "{text:?}");
    }
    let noted = listed("one-stone", "x,y,expected\n3,5,lose\n8,6,\n1,2,7\n3,5,?\n", &[]).exits(0);
    assert!(noted.stdout == WYTHOFF && noted.stderr.contains("`expected`"), "{noted}");
    assert_eq!(listed("one-stone", "x,y\n", &[]).exits(0).stdout, "x,y,outcome\n");
}

#[test]
fn a_bad_row_is_an_error_with_its_line() {
    for (text, line, cause) in [
        ("x,y\n1,2\n\n3,\n", 4, "`y` has no value"),
        ("title\r\nx,y\r\n1,2\r\n3\r\n", 4, "`y` has no value"),
        ("x,y\n1,000,2\n", 2, "`2` stands under no heading"),
        ("x\n1,000\n", 2, "not an integer"),
        ("x;y\n1.000;2\n", 2, "not an integer"),
        ("x,y\n1,2\n4-3,2\n", 3, "not an integer"),
        ("x,y\n1,x\n", 2, "not an integer"),
        ("x,y\n1,1.5\n", 2, "not an integer"),
        ("x,y\n1,1.23457E+11\n", 2, "not an integer"),
        ("x,y\n1,9223372036854775808\n", 2, "not an integer"),
        ("x,y\n1,10**19\n", 2, "10**19"),
        ("x,y\n1,2\n1,-2\n", 3, "cannot start as -2"),
        ("x,y,#\n1,2,\"a\n1,3,b\n", 2, "a quote is not closed"),
        ("Mine\nx,yy\n1,2\n", 2, "`yy`"),
        ("x,heap\n1,\n1,2\n", 1, "`heap`"),
        ("heap\n1\n", 1, "`heap`"),
        ("x,turn\n1,Third\n", 2, "write First or Second"),
        ("x\n10⁶\n", 2, "not an integer"),
        ("x\n1\n\"\"\n", 3, "has no value"),
        ("x,y,why\n3,5,first\n\nx,y\n8,6\n", 4, "not an integer"),
        ("x,y,#\n1,2,\"\n1,3,\"\n", 2, "a quote is not closed"),
        ("x,x\n1,2\n", 1, "given twice"),
        ("1,2\n3,4\nx,y\n5,6\n", 1, "no headings"),
        ("{\"x\": 1}\n\n{\"x\": 2\n{\"x\": 3}\n", 3, "JSON"),
        ("{\"x\": 1}\n{\"x\": 2, \"y\": 1}\n", 2, "the first has not"),
        ("{\"x\": 1, \"y\": 1}\n{\"x\": 2}\n", 2, "has no `y`"),
        ("{\"x\": 1, \"x\": 2}\n", 1, "given twice"),
        ("{\"x\": 1}\n{\"x\": 1e18}\n", 2, "not an integer"),
        ("{\"x\": 1}\n7\n", 2, "JSON"),
        ("[{\"x\": 1},\n{\"x\": true}]", 2, "not an integer"),
    ] {
        let run = listed("one-stone", text, &[]).exits(2);
        let told = run.stderr.split_whitespace().filter(|word| *word != "│").collect::<Vec<&str>>().join(" ");
        assert!(told.contains(&format!("line {line} of <stdin>")) && told.contains(cause), "{text:?}\n{run}");
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn calls_that_cannot_be_meant_are_refused() {
    for (more, cause) in [("y=0..3", "cannot be swept"), ("x=1", "both here and as NAME=VALUE")] {
        assert!(listed("one-stone", "x\n1\n", &[more]).exits(2).stderr.contains(cause));
    }
    assert!(listed("-", "x\n1\n", &[]).exits(2).stderr.contains("cannot both"));
    assert!(listed("one-stone", " \n", &[]).exits(2).stderr.contains("is empty"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.csv"), "x\n1\n").unwrap();
    run_in(folder.path(), &["table", "one-stone", "--positions", "mine.csv", "-o", "mine.csv"], "").exits(2);
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.csv")).unwrap(), "x\n1\n");
    run(&["solve", "nim", "--format", "latex"]).exits(2);
}

#[test]
fn lists_players_and_boards_are_values_too() {
    // The Grundy value of Nim is the nim-sum.
    let nim = "piles,grundy\n\"[3, 4, 5]\",2\n\"[1, 2, 3]\",0\n\"[7]\",7\n\"[]\",0\n";
    for text in [
        nim,
        "\tpiles\n0\t3,4,5\n1\t1,2,3\n2\t7\n3\t[]\n",
        "piles\n3,4,5\n1 2 3\n7\n[]\n",
        "piles,#\n[3,4,5],\n\"(1, 2, 3)\"\n7\n[ ]\n",
    ] {
        assert_eq!(listed("nim", text, &["--show", "grundy"]).exits(0).stdout, nim, "{text:?}");
    }
    let as_json = run_with(&["table", "nim", "--positions", "-", "--format", "json"], "{\"piles\": [2, 2]}").exits(0);
    assert_eq!(as_json.json(), json!([{"at": {"piles": [2, 2]}, "outcome": "lose"}]));

    let folder = tempfile::tempdir().unwrap();
    let rules = "players X, O\nparam misere = false\nstate row = cells(\"...\", \".xo\")\n\
                 move put(i in 0..len(row) - 1) { require row[i] == 0; row[i] = turn + 1 }\n\
                 when stuck and misere: turn wins";
    std::fs::write(folder.path().join("row.game"), rules).unwrap();
    let positions = "row,turn,misere\nx..,O,FALSE\nxo.,O,false\nxo.,X,TRUE\n";
    let run = run_in(folder.path(), &["table", "row", "--positions", "-", "--show", "winner"], positions).exits(0);
    let winners: Vec<&str> = run.stdout.lines().filter_map(|line| line.split(' ').next_back()).collect();
    assert_eq!(winners, ["winner", "X", "O", "O"], "{run}");
}

#[test]
fn shuffled_rows_of_many_games_agree_with_the_reference_engines_sweep() {
    let mut random = fastrand::Rng::with_seed(16);
    for (game, sweep, show) in [
        ("multiplier", ["m=1..40", "steps=2..30"], "outcome,plies"),
        ("one-stone", ["x=0..30", "y=0..30"], "grundy,options"),
        ("coins", ["bowl=0..40", "turn=0..1"], "winner"),
    ] {
        let options = ["--show", show, "--format", "csv", "--engine", "reference"];
        let swept = run(&[&["table", game], &sweep[..], &options].concat()).exits(0).stdout;
        let mut lines: Vec<&str> = swept.lines().collect();
        random.shuffle(&mut lines[1..]);
        let shuffled = lines.join("\n") + "\n";
        assert_eq!(listed(game, &shuffled, &["--show", show]).exits(0).stdout, shuffled);

        let shard = |part| listed(game, &shuffled, &["--show", show, "--shard", part]).exits(0).stdout;
        assert_eq!(shard("1/2") + shard("2/2").split_once('\n').unwrap().1, shuffled);
        let losses = lines.iter().enumerate().filter(|(place, line)| *place == 0 || line.contains("lose"));
        if show.contains("outcome") {
            let losses: String = losses.map(|(_, line)| format!("{line}\n")).collect();
            assert_eq!(listed(game, &shuffled, &["--show", show, "--only", "lose"]).stdout, losses);
        }
        let totals = run(&[&["table", game, "--summary", "--only", "lose"], &sweep[..], &options].concat()).exits(0);
        assert_eq!(listed(game, &shuffled, &["--show", show, "--summary", "--only", "lose"]).stdout, totals.stdout);
    }
}

#[test]
fn a_limit_leaves_its_row_unknown_and_a_fault_names_its_line() {
    let limits = ["--max-positions", "100", "--engine", "reference"];
    let run = listed("one-stone", "x,y\n1,2\n300,300\n2,2\n", &limits).exits(3);
    assert_eq!(run.stdout, "x,y,outcome\n1,2,lose\n300,300,unknown\n2,2,win\n");

    let mixed = listed("multiplier", "m,steps\n1,4\n2,3000\n1,3\n2,5\n", &limits).exits(3);
    assert_eq!(mixed.stdout, "m,steps,outcome\n1,4,lose\n2,3000,unknown\n1,3,win\n2,5,lose\n");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.game"), "state n = 1  move m { require n > 5; n = 1 // (n - 7) }").unwrap();
    let run = run_in(folder.path(), &["table", "a", "--positions", "-"], "n\n1\n\n7\n").exits(2);
    assert!(run.stderr.contains("line 4 of <stdin>"), "{run}");
}

/// The cells as a reader of Markdown sees them.
fn markdown_cells(args: &[&str]) -> Vec<Vec<String>> {
    let (text, mut rows) =
        (run(&[args, &["--format", "markdown"]].concat()).exits(0).stdout, Vec::<Vec<String>>::new());
    for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
            Event::Start(Tag::TableCell) => rows.last_mut().unwrap().push(String::new()),
            Event::Text(text) => *rows.last_mut().unwrap().last_mut().unwrap() += &text,
            Event::End(TagEnd::Table) => break,
            _ => {}
        }
    }
    rows
}

#[test]
fn markdown_has_the_cells_of_csv() {
    for args in [
        &["table", "domineering", "rows=2..3", "cols=1..4", "--show", "value,best_options"][..],
        &["table", "nim", "piles[0]=0..3", "--show", "value,plies"],
        &["table", "nim", "piles[0]=0..3", "--show", "grundy", "--summary"],
    ] {
        let csv = run(&[args, &["--format", "csv"]].concat()).exits(0).stdout;
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
        assert_eq!(markdown_cells(args), reader.deserialize().collect::<Result<Vec<Vec<String>>, _>>().unwrap());
    }
    let grid = [["x \\ y", "0", "1", "2"], ["0", "L", ".", "."], ["1", ".", ".", "L"]];
    assert_eq!(markdown_cells(&["table", "one-stone", "x=0..1", "y=0..2"]), grid);
}
