//! The `plugin` command, and plugins behind `--rules`.

use crate::program::Folder;

#[test]
fn a_new_ruleset_passes_its_checks_and_measures() {
    let folder = Folder::new();
    folder.ok(&["plugin", "new", "house", "--language", "toml", "--base", "dnd4e"]);
    let report = folder.json(&["plugin", "check", "house/house.toml"]);
    assert_eq!((report["title"].as_str(), report["passed"].as_bool()), (Some("house"), Some(true)));
    assert_eq!(folder.json(&["measure", "--rules", "house/house.toml", "0,0", "4,4"])["cost"].as_f64(), Some(6.0));
    folder.refuses(&["plugin", "new", "house"], &["has something in it"]);
}

#[test]
fn the_list_holds_what_is_in_the_plugin_folder() {
    let folder = Folder::new();
    assert!(folder.ok(&["plugin", "list"]).stdout.starts_with("No plugins."));
    let folder = folder.with("plugins/bad.toml", "extends = 3").with("plugins/house.toml", "title = 'Ours'");
    let listed = folder.json(&["plugin", "list"])["plugins"].take();
    assert_eq!((listed[0]["name"].as_str(), listed[0]["reason"].is_string()), (Some("bad"), true));
    assert_eq!((listed[1]["title"].as_str(), listed.get(2)), (Some("Ours"), None));
}

#[test]
fn a_library_needs_the_native_flag_and_a_broken_module_is_named() {
    let folder = Folder::new().with("risky.so", b"\x7fELF").with("cut.wasm", b"\0asm\x01");
    folder.refuses(&["measure", "--rules", "risky.so", "0,0", "1,1"], &["risky.so", "--native"]);
    folder.refuses(&["measure", "--rules", "risky.so", "--native", "0,0", "1,1"], &["cannot be loaded"]);
    folder.refuses(&["plugin", "check", "cut.wasm"], &["cut.wasm", "the module cannot be used"]);
}
