//! Prints `npm/model.ts`: the Scenario, the Report and all that they hold, as TypeScript.

use std::collections::BTreeMap;

use mutalab_model::{
    exploration::{Exploration, Progress},
    migration::{Migration, Target},
    report::Report,
    scenario::Scenario,
};
use ts_rs::{Config, TS, TypeVisitor};

const HEADING: &str = r#"// `make types` generates this file from the Rust types in engine/layers/model.
import type { Json, Manifest, PatchOperation } from "./values.js";
"#;

#[derive(Default)]
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_built_in = T::output_path().is_none();
        if is_built_in {
            return;
        }
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn main() {
    let mut declarations = Declarations::default();
    declarations.visit::<Scenario>();
    declarations.visit::<Report>();
    declarations.visit::<Exploration>();
    declarations.visit::<Progress>();
    declarations.visit::<Migration>();
    declarations.visit::<Target>();
    print!("{HEADING}");
    for declaration in declarations.by_name.values() {
        println!();
        declaration.lines().for_each(|line| println!("{}", line.trim_end()));
    }
}
