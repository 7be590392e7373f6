// Threads, channels, locks, and a panic in a thread.
use std::cell::Cell;
use std::sync::{mpsc, Arc, Condvar, Mutex, RwLock};
use std::thread;

thread_local!(static CALLS: Cell<u32> = Cell::new(0));

fn main() {
    let (sender, receiver) = mpsc::channel();
    let shared = Arc::new((Mutex::new(0), Condvar::new(), RwLock::new(vec![1, 2, 3])));
    let workers: Vec<_> = (0..3)
        .map(|i| {
            let (sender, shared) = (sender.clone(), Arc::clone(&shared));
            thread::spawn(move || {
                CALLS.with(|calls| calls.set(calls.get() + 1));
                sender.send(format!("{}", shared.2.read().unwrap()[i])).unwrap();
                *shared.0.lock().unwrap() += 1;
                shared.1.notify_all();
                CALLS.with(Cell::get)
            })
        })
        .collect();
    drop(sender);
    drop(shared.1.wait_while(shared.0.lock().unwrap(), |done| *done < 3));
    let mut words: Vec<String> = receiver.iter().collect();
    words.sort();
    println!("{:?} {}", words, workers.into_iter().map(|worker| worker.join().unwrap()).sum::<u32>());
    let mut numbers = [1, 2, 3, 4];
    thread::scope(|scope| {
        for half in numbers.chunks_mut(2) {
            scope.spawn(|| half.reverse());
        }
    });
    let failed = thread::Builder::new().name("fails".into()).spawn(|| panic!("in a thread")).unwrap().join();
    println!("{:?} {} {}", numbers, failed.is_err(), thread::available_parallelism().is_ok());
}
