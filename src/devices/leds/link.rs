//! The two protocols that LED controllers speak: DDP over UDP, and Adalight over a serial port.

use std::fmt;
use std::io::{self, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::str::FromStr;
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort};

const DDP_PORT: u16 = 4048;
/// 480 LEDs, the most that WLED takes in one packet.
const DDP_PAYLOAD: usize = 1440;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Ddp { host: String, port: u16 },
    Adalight { port: String },
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const USAGE: &str = "expected ddp://HOST[:PORT] or adalight:SERIAL_PORT";
        let (scheme, rest) = text.split_once(':').ok_or(USAGE)?;
        match (
            scheme.to_ascii_lowercase().as_str(),
            rest.strip_prefix("//"),
        ) {
            ("adalight", _) if !rest.is_empty() => Ok(Self::Adalight {
                port: rest.to_owned(),
            }),
            ("ddp", Some(address)) => {
                let address = address.trim_end_matches('/');
                let (host, port) =
                    match address.rsplit_once(':').filter(|_| !address.ends_with(']')) {
                        Some((host, port)) => (
                            host,
                            port.parse()
                                .ok()
                                .filter(|&port| port > 0)
                                .ok_or("the port must be from 1 to 65535")?,
                        ),
                        None => (address, DDP_PORT),
                    };
                let host = host
                    .trim_start_matches('[')
                    .trim_end_matches(']')
                    .to_owned();
                if host.is_empty() {
                    Err(USAGE)
                } else {
                    Ok(Self::Ddp { host, port })
                }
            }
            _ => Err(USAGE),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ddp { host, port } => write!(f, "{host} port {port}"),
            Self::Adalight { port } => f.write_str(port),
        }
    }
}

pub(super) enum Link {
    Ddp {
        socket: UdpSocket,
        sequence: u8,
    },
    Adalight {
        port: Box<dyn SerialPort>,
        baud: u32,
    },
}

impl Link {
    pub(super) fn open(target: &Target, baud: u32) -> io::Result<Self> {
        match target {
            Target::Ddp { host, port } => {
                // Controllers seldom listen on IPv6.
                let address = (host.as_str(), *port)
                    .to_socket_addrs()?
                    .min_by_key(SocketAddr::is_ipv6);
                let address = address.ok_or_else(|| io::Error::other("the name has no address"))?;
                let socket = match address {
                    SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)),
                    SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)),
                }?;
                socket.connect(address)?;
                Ok(Self::Ddp {
                    socket,
                    sequence: 0,
                })
            }
            Target::Adalight { port } => Ok(Self::Adalight {
                port: serialport::new(port, baud)
                    .timeout(Duration::from_secs(2))
                    .open()?,
                baud,
            }),
        }
    }

    /// Sends one frame: red, green and blue for each of 1 to 65,536 LEDs.
    pub(super) fn send(&mut self, colours: &[u8]) -> io::Result<()> {
        match self {
            Self::Ddp { socket, sequence } => {
                const VERSION_1: u8 = 0x40;
                const RGB_8_BITS: u8 = 0x0b;
                const DISPLAY: u8 = 1;
                for (payload, offset) in colours.chunks(DDP_PAYLOAD).zip((0..).step_by(DDP_PAYLOAD))
                {
                    *sequence = *sequence % 15 + 1;
                    let push = u8::from(offset + payload.len() == colours.len());
                    let (offset, length) = (
                        (offset as u32).to_be_bytes(),
                        (payload.len() as u16).to_be_bytes(),
                    );
                    socket.send(
                        &[
                            &[VERSION_1 | push, *sequence, RGB_8_BITS, DISPLAY],
                            &offset[..],
                            &length,
                            payload,
                        ]
                        .concat(),
                    )?;
                }
            }
            Self::Adalight { port, baud } => {
                let [high, low] = ((colours.len() / 3 - 1) as u16).to_be_bytes();
                let frame = [b"Ada", &[high, low, high ^ low ^ 0x55], colours].concat();
                port.write_all(&frame)?;
                // The sketch greets us every second, and nothing reads that.
                port.clear(ClearBuffer::Input)?;
                // Frames queued faster than the wire carries them would show ever later.
                std::thread::sleep(Duration::from_secs_f64(
                    frame.len() as f64 * 10.0 / f64::from(*baud),
                ));
            }
        }
        Ok(())
    }
}
