use std::fs;

use crate::run::{khagan, khagan_in};

#[test]
fn it_compares_starts_and_writes_a_page_in_which_a_designers_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mine.toml"), "extends = 'chess'\ntitle = '<script>x'").unwrap();
    let [won, lost] = ["7k/8/8/8/8/8/R7/1R2K3 w - - 0 1", "rr2k3/rr6/8/8/8/8/7P/7K w - - 0 1"];
    let arguments = [
        "balance",
        "mine",
        "--variants",
        ".",
        "--games",
        "4",
        "--nodes",
        "200",
        "--fen",
        won,
        "--fen",
        lost,
    ];
    let summary = khagan_in(folder.path(), &arguments, b"").output();
    assert!(summary.contains("Forced win for White in 2"), "{summary}");
    assert!(summary.contains("Black wins by checkmate."), "{summary}");
    assert!(summary.lines().last().unwrap().trim_start().starts_with("0% (0–"), "{summary}");
    let page = fs::read_to_string(folder.path().join("mine-balance.html")).unwrap();
    assert!(page.contains("Is &lt;script&gt;x fair?") && !page.contains("<script"));
    assert_eq!(page.matches("Games by length").count(), 2);
}

#[test]
fn it_compares_each_value_of_an_option_at_each_price_limit() {
    let folder = tempfile::tempdir().unwrap();
    let arguments =
        "balance horde-riot --games 1 --nodes 20 --option en-passant=on,off --price-limit 28,56";
    let summary = khagan_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>(), b"").output();
    assert_eq!(summary.matches("\n== en-passant=").count(), 4, "{summary}");
    assert!(summary.contains("== en-passant=off, price limit 56"));
}

#[test]
fn a_bad_set_up_is_refused_before_any_game() {
    khagan(&["balance", "horde-riot", "--price-limit", "99"]).fails_with(&["--price-limit", "56"]);
    khagan(&["balance", "illogichess", "--option", "you-range=1,9"])
        .fails_with(&["you-range", "1 or 2"]);
    khagan(&["balance", "chess", "--out", "/no/such/folder/x.html"]).fails_with(&["--out"]);
}

#[test]
fn it_tries_each_kind_of_table_and_says_what_was_fielded() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "balance horde-riot --games 1 --nodes 20 --armies drafted,default,new-accounts";
    let summary = khagan_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>(), b"").output();
    let tables: Vec<&str> = summary.split("\n== ").skip(1).collect();
    assert!(tables[0].starts_with("drafted") && tables[0].contains("Footman 6.00"), "{summary}");
    assert!(tables[1].contains("White: Pawn 32.00 (3.00 with a Super)."), "{summary}");
    assert!(tables[2].contains("Silver 6.00.") && !tables[2].contains("with a Super"), "{summary}");
    khagan(&["balance", "chess", "--armies", "default"]).fails_with(&["--armies", "no draft"]);
}
