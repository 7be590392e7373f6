// The threads of Rust's standard library, which wait on futexes.
use std::cell::RefCell;
use std::sync::{mpsc, Arc, Condvar, Mutex, RwLock};
use std::thread;

thread_local!(static NAMES: RefCell<Vec<String>> = RefCell::new(Vec::new()));

fn main() {
    let state = Arc::new((Mutex::new(0), Condvar::new()));
    let table = Arc::new(RwLock::new(Vec::new()));
    let (sender, receiver) = mpsc::channel();
    let mut threads = Vec::new();
    for id in 0..3 {
        let (state, table, sender) = (state.clone(), table.clone(), sender.clone());
        threads.push(thread::spawn(move || {
            NAMES.with(|names| names.borrow_mut().push(format!("thread {id}")));
            let mut turn = state.1.wait_while(state.0.lock().unwrap(), |turn| *turn != id).unwrap();
            table.write().unwrap().push(id);
            sender.send(Box::new(id * 10)).unwrap();
            *turn += 1;
            state.1.notify_all();
            NAMES.with(|names| names.borrow().len())
        }));
    }
    drop(sender);
    let received: i32 = receiver.iter().map(|number| *number).sum();
    let names: usize = threads.into_iter().map(|thread| thread.join().unwrap()).sum();
    let mut numbers = [1, 2, 3, 4];
    thread::scope(|scope| {
        for half in numbers.chunks_mut(2) {
            scope.spawn(move || half.reverse());
        }
    });
    println!("{received} {names} {:?} {numbers:?}", table.read().unwrap());
}
