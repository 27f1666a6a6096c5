//! Each folder of src/ imports only the layers before it, and the shells import only `api`.

use std::path::{Path, PathBuf};

/// In order. The folders of one entry do not import one another.
const LAYERS: [&[&str]; 11] = [
    &["base"],
    &["cgt"],
    &["lang"],
    &["interp"],
    &["ir"],
    &["codegen", "logic"],
    &["solve"],
    &["prove"],
    &["query"],
    &["render"],
    &["api"],
];

/// Each may import `api`, and the command line may start the other two.
const SHELLS: [&str; 3] = ["cli", "lsp", "serve"];

fn may_import(folder: &str, imported: &str) -> bool {
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    match (layer(folder), layer(imported)) {
        _ if folder == imported => true,
        (Some(own), Some(other)) => other < own,
        (Some(_), None) => false,
        (None, _) => SHELLS.contains(&folder) && (imported == "api" || folder == "cli" && SHELLS.contains(&imported)),
    }
}

/// The source files under `folder`. Unit tests are left out, since they load rules through higher layers.
fn sources(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            sources(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") {
            found.push(path);
        }
    }
}

/// The names that follow the crate's root in `code`, which lies `depth` modules below that root.
fn imports(code: &str, depth: usize) -> Vec<String> {
    let code: Vec<&str> = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let name = |rest: &str| rest.chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    code.split("crate::").skip(1).map(name).collect()
}

#[test]
fn imports_run_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut files, mut wrong) = (Vec::new(), Vec::new());
    sources(&root, &mut files);
    assert!(files.len() > 100);
    for file in files.iter().filter(|file| !file.ends_with("src/lib.rs") && !file.ends_with("src/main.rs")) {
        let parts: Vec<&str> = file.strip_prefix(&root).unwrap().iter().map(|part| part.to_str().unwrap()).collect();
        let (folder, depth) = (parts[0], parts.len() - usize::from(file.ends_with("mod.rs")));
        assert!(LAYERS.concat().contains(&folder) || SHELLS.contains(&folder), "{folder} has no layer");
        let text = std::fs::read_to_string(file).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let imported = imports(code, depth).into_iter().filter(|imported| !may_import(folder, imported));
        wrong.extend(imported.map(|imported| format!("{} imports `{imported}`", parts.join("/"))));
    }
    wrong.dedup();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn the_rule_refuses_what_it_should() {
    assert_eq!(imports("use super::super::prove::Proof; // crate", 2), ["prove"]);
    assert_eq!(imports("use crate::{solve, query};", 2), [""]);
    for (folder, imported) in [("solve", "prove"), ("logic", "codegen"), ("cli", "query"), ("api", "cli"), ("ir", "")] {
        assert!(!may_import(folder, imported), "{folder} imports {imported}");
    }
}
