//! Commands that could run, but not as their user means.

use crate::Folder;

#[test]
fn flags_that_would_mislead_are_refused() {
    let folder = Folder::new();
    for (arguments, expected) in [
        ("run yard.json --heatmap heat.JPG", "written as .png, not .jpg"),
        ("solve stealth yard.json --watched seen.svg", "written as .png or .csv, not .svg"),
        ("calibrate yard.json walks.csv --out fit.glb", "written as .json, not .glb"),
        ("solve fight --party 5:5 --enemies 5:5 --select a", "--select"),
        ("scout yard.json --known-only", "--known-only: it needs --mode retest"),
        ("scout yard.json --at 2,0,2 --yaw nan", "--yaw: must be a finite number"),
    ] {
        let (status, _, errors) = folder.footfall(arguments);
        assert!(status == 2 && errors.contains(expected), "{arguments}: {errors}");
    }
    assert_eq!(folder.footfall("run yard.json --agents 1 --traces walks.txt --heatmap heat").0, 0);
}

#[test]
fn a_playing_scout_leaves_a_saved_route_alone() {
    let folder = Folder::new();
    let text = String::from_utf8(folder.read("yard.json")).unwrap();
    let barrel = r#""entities":[{"type":"poi","at":[-3,0,-3],"cost":{"ms":40,"when":"shoot"}},"#;
    folder.write("costly.json", &text.replace(r#""entities":["#, barrel));
    assert_eq!(folder.footfall("scout costly.json --save route.json").0, 1);
    let (status, _, errors) = folder.footfall("scout costly.json --mode play --save route.json");
    assert!(status == 0 && errors.contains("left as it was"), "{errors}");
    assert_eq!(folder.footfall("scout costly.json --mode retest --known-only --save route.json").0, 1);
}

#[test]
fn walks_that_have_lost_their_z_get_a_warning() {
    let folder = Folder::new();
    for (last_y, warns) in [(-3, true), (-5, false)] {
        folder.write("walks.csv", &format!("agent,time,x,y\n1,0,-8,-3\n1,2,-2,{last_y}\n"));
        let (status, _, errors) = folder.footfall("calibrate yard.json walks.csv --agents 2 --time 5");
        assert_eq!((status, errors.contains("is z missing?")), (0, warns), "{errors}");
    }
}
