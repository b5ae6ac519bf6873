//! Turns a module from rustc into one for the web, with its JavaScript and its types.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: outflank-bindgen MODULE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(module)
        .out_name("native")
        .web(true)?
        .typescript(true)
        .remove_name_section(true);
    Ok(bindgen.omit_default_module_path(true).generate(folder)?)
}
