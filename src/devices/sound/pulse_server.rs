//! Finds the sound server and its cookie where libpulse does; the `pulseaudio` crate looks in fewer
//! places.

use std::collections::HashMap;
use std::net::{Shutdown, TcpStream};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::{env, fs, io, thread};

use pulseaudio::Client;

const PORT: u16 = 4713;
const COOKIE_LENGTH: usize = 256;

pub(super) fn connect() -> Option<Client> {
    let options = client_options();
    // Even a server that lets anyone in insists on a cookie of the right length.
    let cookie = cookie(&options).unwrap_or_else(|| vec![0; COOKIE_LENGTH]);
    let named = env::var("PULSE_SERVER")
        .ok()
        .filter(|list| !list.is_empty());
    let servers = match named.as_ref().or(options.get("default-server")) {
        Some(list) => list.split_whitespace().map(str::to_owned).collect(),
        None => usual_servers(),
    };
    servers.iter().find_map(|server| {
        Client::new_unix(c"gameolife", socket_to(server).ok()?, Some(&cookie)).ok()
    })
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn in_home(name: &str) -> PathBuf {
    env::home_dir().unwrap_or_default().join(name)
}

fn config_folder() -> PathBuf {
    variable("XDG_CONFIG_HOME")
        .unwrap_or_else(|| in_home(".config"))
        .join("pulse")
}

fn text_of(path: &str) -> String {
    fs::read_to_string(path)
        .unwrap_or_default()
        .trim()
        .to_owned()
}

/// The `name = value` lines of the first `client.conf` that there is, and of its `.d` folder.
fn client_options() -> HashMap<String, String> {
    let usual = || {
        let folders = [in_home(".pulse"), config_folder()];
        let own = folders
            .map(|folder| folder.join("client.conf"))
            .into_iter()
            .find(|file| file.exists());
        own.unwrap_or_else(|| "/etc/pulse/client.conf".into())
    };
    let main = variable("PULSE_CLIENTCONFIG").unwrap_or_else(usual);
    let additions = fs::read_dir(main.with_added_extension("d"))
        .into_iter()
        .flatten();
    let mut files: Vec<PathBuf> = additions.flatten().map(|entry| entry.path()).collect();
    files.retain(|file| file.extension() == Some("conf".as_ref()));
    files.sort();
    files.insert(0, main);

    let mut options = HashMap::new();
    for bytes in files.iter().flat_map(fs::read) {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        for line in text.lines() {
            let before_comment = line.split(['#', ';']).next().unwrap_or_default();
            if let Some((name, value)) = before_comment.split_once('=') {
                options.insert(name.trim().to_owned(), value.trim().to_owned());
            }
        }
    }
    options.retain(|_, value| !value.is_empty());
    options
}

fn cookie(options: &HashMap<String, String>) -> Option<Vec<u8>> {
    let named = [
        variable("PULSE_COOKIE"),
        options.get("cookie-file").map(PathBuf::from),
    ];
    let usual = ["cookie".into(), in_home(".pulse-cookie")];
    let mut files = named.into_iter().flatten().chain(usual);
    files.find_map(|file| fs::read(config_folder().join(file)).ok())
}

/// The user's own server, then the system's.
fn usual_servers() -> Vec<String> {
    let folder = variable("PULSE_RUNTIME_PATH")
        .or_else(|| Some(variable("XDG_RUNTIME_DIR")?.join("pulse")))
        .unwrap_or_else(|| config_folder().join(text_of("/etc/machine-id") + "-runtime"));
    let folders = [&folder, Path::new("/var/run/pulse")];
    folders
        .map(|folder| format!("unix:{}/native", folder.display()))
        .into()
}

/// `server` is a path, `unix:PATH` or `[tcp:]HOST[:PORT]`, perhaps after the `{MACHINE}` it is on.
fn socket_to(server: &str) -> io::Result<UnixStream> {
    if let Some((machine, server)) = server
        .strip_prefix('{')
        .and_then(|rest| rest.split_once('}'))
    {
        let own_names = ["/etc/machine-id", "/proc/sys/kernel/hostname"].map(text_of);
        if !own_names.iter().any(|name| name == machine) {
            return Err(io::ErrorKind::NotFound.into());
        }
        return socket_to(server);
    }
    let address = match server.split_once(':') {
        Some(("unix", path)) => return UnixStream::connect(path),
        _ if server.starts_with('/') => return UnixStream::connect(server),
        Some(("tcp" | "tcp4" | "tcp6", address)) => address,
        _ => server,
    };
    if address.contains(':') && !address.ends_with(']') {
        relay(TcpStream::connect(address)?)
    } else {
        relay(TcpStream::connect((
            address.trim_matches(['[', ']']),
            PORT,
        ))?)
    }
}

/// Bridges a TCP server to a Unix socket with two threads, since the client takes only the latter.
fn relay(server: TcpStream) -> io::Result<UnixStream> {
    server.set_nodelay(true)?;
    let (ours, client) = UnixStream::pair()?;
    let mut to_server = server.try_clone()?;
    let mut from_client = ours.try_clone()?;
    // When either direction ends, shut its destination down so that the other direction ends too.
    thread::spawn(move || {
        let _ = io::copy(&mut from_client, &mut to_server);
        to_server.shutdown(Shutdown::Both)
    });
    thread::spawn(move || {
        let _ = io::copy(&mut &server, &mut &ours);
        ours.shutdown(Shutdown::Both)
    });
    Ok(client)
}
