//! Runs the examples in the README and under docs/.
//!
//! - A `game` block is a whole rule file. It must be accepted, and its claims must come out as stated.
//! - A `console` block holds shell commands after `$ `, each followed by what it prints on standard
//!   output and error. A line `...` stands for any lines. Commands run in a folder that holds only
//!   `rules/`, and a `NAME.game` that is not there yet is made from the page's latest `game` block.

use std::path::Path;
use std::process::Command;

use crate::support::{files, root, run_with, shell};

struct Block<'a> {
    language: &'a str,
    line: usize,
    lines: Vec<&'a str>,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut lines) = (Vec::new(), page.lines().zip(1..));
    while let Some((text, line)) = lines.next() {
        if let Some(language) = text.strip_prefix("```") {
            let lines = lines.by_ref().map(|(text, _)| text).take_while(|text| *text != "```").collect();
            blocks.push(Block { language, line, lines });
        }
    }
    blocks
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([], _) => printed.iter().all(|line| line.is_empty()),
        ([gap, rest @ ..], _) if gap.trim() == "..." => (0..=printed.len()).any(|skip| matches(rest, &printed[skip..])),
        ([line, rest @ ..], [first, others @ ..]) => line.trim_end() == first.trim_end() && matches(rest, others),
        (_, []) => shown.iter().all(|line| line.is_empty()),
    }
}

fn check_game(rules: &str) -> Result<(), String> {
    let has_claims = rules.lines().any(|line| line.starts_with("claim ") || line.starts_with("refute "));
    let args: &[&str] = if has_claims { &["check", "-", "--timeout", "120"] } else { &["eval", "-", "0"] };
    let run = run_with(args, rules);
    if run.status == 0 { Ok(()) } else { Err(run.to_string()) }
}

fn check_console(lines: &[&str], folder: &Path, game: &str) -> Result<(), String> {
    let binaries = Path::new(env!("CARGO_BIN_EXE_whowins")).parent().expect("the binary is in a folder");
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap_or_default());
    let mut status = 0;
    for example in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
        let command = example[0].strip_prefix("$ ").ok_or("the block does not start with a command")?;
        for file in command.split(' ').filter(|word| word.ends_with(".game")).map(|name| folder.join(name)) {
            if !file.exists() && !game.is_empty() && file.parent() == Some(folder) {
                std::fs::write(file, game).expect("the folder is writable");
            }
        }
        // `(exit N)` hands the last command's status on to `$?`.
        let script = format!("exec 2>&1; (exit {status}); {command}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script]).current_dir(folder).env("PATH", &path).env("NO_COLOR", "1").env_remove("COLUMNS");
        let output = shell.output().expect("a shell starts");
        status = output.status.code().unwrap_or(-1);
        let printed = String::from_utf8_lossy(&output.stdout);
        if !matches(&example[1..], &printed.lines().collect::<Vec<_>>()) {
            return Err(format!("the page shows\n{}\nbut the command prints\n{printed}", example.join("\n")));
        }
    }
    Ok(())
}

#[test]
fn examples_do_what_the_pages_show() {
    let (mut failures, mut examples) = (Vec::new(), 0);
    for page in [root().join("README.md")].into_iter().chain(files(&root().join("docs"), "md")) {
        let text = std::fs::read_to_string(&page).expect("the page is readable");
        let folder = tempfile::tempdir().expect("a temporary folder");
        std::os::unix::fs::symlink(root().join("rules"), folder.path().join("rules")).expect("a link to the rules");
        let mut game = String::new();
        for block in blocks(&text) {
            let verdict = match block.language {
                "game" => {
                    game = block.lines.join("\n") + "\n";
                    check_game(&game)
                }
                "console" => check_console(&block.lines, folder.path(), &game),
                _ => continue,
            };
            examples += 1;
            failures.extend(verdict.err().map(|why| format!("{}:{}: {why}", page.display(), block.line)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(examples > 0, "no example was found");
}

#[test]
fn the_readme_links_every_page() {
    let readme = std::fs::read_to_string(root().join("README.md")).expect("the README is readable");
    for page in files(&root().join("docs"), "md") {
        let link = format!("({})", page.strip_prefix(root()).expect("a page of the project").display());
        assert!(readme.contains(&link), "the README has no link {link}");
    }
}

/// Slurm sets these variables for each task. A task that is sent again alone is an array of one.
#[test]
fn the_slurm_script_gives_the_same_shard_when_it_is_sent_again() {
    let page = std::fs::read_to_string(root().join("docs/cli.md")).expect("the page is readable");
    let script =
        blocks(&page).into_iter().find(|block| block.lines.contains(&"#SBATCH --array=1-4")).expect("the script");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let small = script.lines.join("\n").replace("steps=2..100000", "steps=2..9");
    std::fs::write(folder.path().join("job.sh"), small).expect("the folder is writable");
    for (task, count) in [(1, 4), (2, 4), (3, 4), (4, 4), (1, 1), (3, 1)] {
        let variables = format!("SLURM_ARRAY_TASK_ID={task} SLURM_ARRAY_TASK_COUNT={count} SLURM_CPUS_PER_TASK=2");
        shell(folder.path(), &format!("{variables} sh job.sh")).exits(0);
    }
    let joined = shell(folder.path(), "awk -F, 'FNR > 1 { print $1, $2 }' part-*.csv").exits(0).stdout;
    let rows: String = (1..=8).flat_map(|m| (2..=9).map(move |steps| format!("{m} {steps}\n"))).collect();
    assert_eq!(joined, rows);
}
