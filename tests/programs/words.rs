mod index {
    pub fn make_table() -> Vec<u64> {
        Vec::with_capacity(500_000) // in make_table
    }
}

fn main() {
    let mut table = index::make_table();
    let worker = std::thread::spawn(|| (1..=1000u64).map(|n| n.to_string().len() as u64).sum());
    table.push(worker.join().unwrap());
    println!("{}", table[0]);
}
