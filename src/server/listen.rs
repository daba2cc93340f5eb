//! Opens a port.

use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

/// `::`, or no host, means every address: IPv4 and IPv6, or IPv4 alone where IPv6 is off.
pub fn bind(host: &str, port: u16) -> io::Result<TcpListener> {
    let host = host.trim_matches(['[', ']']);
    if host.is_empty() || host == "::" {
        return listen((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|error| match error
            .kind()
        {
            io::ErrorKind::AddrInUse => Err(error),
            _ => listen((Ipv4Addr::UNSPECIFIED, port).into()),
        });
    }
    listen((host, port).to_socket_addrs()?.min().ok_or(io::ErrorKind::AddrNotAvailable)?)
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(1024)?;
    TcpListener::from_std(socket.into())
}
