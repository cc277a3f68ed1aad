//! Driver of rs-trafilatura's page-type classifier. It speaks as peers.py does.
//! The crate classifies only as part of text extraction, so that runs too, with its fallback off.

use rs_trafilatura::{extract_bytes_with_options, Options};
use std::{env, error::Error, fs, io, io::Read, path::Path, time::Instant};

fn label(html: &[u8], url: &str) -> &'static str {
    let options = Options { url: Some(url.to_owned()), use_fallback_extraction: false, ..Options::default() };
    let page_type = extract_bytes_with_options(html, &options).ok().and_then(|result| result.metadata.page_type);
    match page_type.as_deref() {
        Some("product" | "collection") => "shop",
        _ => "other",
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let manifests = env::args_os().nth(1).ok_or("usage: trafilatura-peer MANIFESTS")?;
    let mut pages = Vec::new();
    for manifest in env::split_paths(&manifests) {
        let folder = manifest.parent().unwrap_or(Path::new("."));
        for line in fs::read_to_string(&manifest)?.lines() {
            let row: serde_json::Value = serde_json::from_str(line)?;
            let file = fs::File::open(folder.join(row["path"].as_str().ok_or("a row has no path")?))?;
            let mut html = Vec::new();
            flate2::read::GzDecoder::new(file).read_to_end(&mut html)?;
            pages.push((html, row["url"].as_str().unwrap_or_default().to_owned()));
        }
    }
    println!("{{}}");
    for _ in io::stdin().lines() {
        let start = Instant::now();
        let labels: Vec<_> = pages.iter().map(|(html, url)| label(html, url)).collect();
        println!("{}", serde_json::json!({"seconds": start.elapsed().as_secs_f64(), "answers": labels}));
    }
    Ok(())
}
