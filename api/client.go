package api

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// proxies lists the networks whose X-Forwarded headers are trusted.
type proxies []netip.Prefix

func parseProxies(texts []string) (proxies, error) {
	var list proxies
	for _, text := range texts {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			address = address.Unmap().WithZone("")
			list = append(list, netip.PrefixFrom(address, address.BitLen()))
		} else if network, err := netip.ParsePrefix(text); err == nil {
			list = append(list, network)
		} else {
			return nil, fmt.Errorf(
				"%q is not a proxy's address: give one such as 127.0.0.1, or a network such as 10.0.0.0/8", text)
		}
	}
	return list, nil
}

func (p proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// client returns the name under which a request's sender is limited. An IPv6
// client is its /64, because one machine can use any address in it.
func (p proxies) client(r *http.Request) string {
	address := p.clientAddress(r)
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// clientAddress follows X-Forwarded-For back from the server, and stops at the
// first address that is not a trusted proxy, since a client can forge the rest.
//
// chi's ClientIPFromXFF finds no client when a proxy adds ports, or when visitors
// are inside a trusted network. They would then all share one set of limits.
func (p proxies) clientAddress(r *http.Request) netip.Addr {
	address := parseAddress(r.RemoteAddr)
	if !p.trust(address) {
		return address
	}
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier := parseAddress(strings.TrimSpace(hop))
		if !earlier.IsValid() || !p.trust(address) {
			break
		}
		address = earlier
	}
	return address
}

// forwarded returns the first value of an X-Forwarded header, or "" unless a trusted proxy sent it.
func (p proxies) forwarded(r *http.Request, header string) string {
	if !p.trust(parseAddress(r.RemoteAddr)) {
		return ""
	}
	first, _, _ := strings.Cut(r.Header.Get(header), ",")
	return strings.TrimSpace(first)
}

// parseAddress reads an IP address with or without a port. It returns the zero Addr for anything else.
func parseAddress(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(text)
	return address.Unmap()
}
