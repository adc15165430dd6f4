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

func parseProxies(typed []string) (proxies, error) {
	var list proxies
	for _, text := range typed {
		text = strings.TrimSpace(text)
		network, err := netip.ParsePrefix(text)
		if address, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%q is not a proxy's address: give one such as 127.0.0.1, or a network such as 10.0.0.0/8", text)
		}
		list = append(list, network)
	}
	return list, nil
}

func (p proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// client identifies who sent a request: the nearest hop that is not a trusted
// proxy, as a client can forge the hops before it. An IPv6 client is its /64,
// because one machine can use any address in it.
func (p proxies) client(r *http.Request) string {
	address := parseHop(r.RemoteAddr)
	if p.trust(address) {
		for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
			forwarded := parseHop(strings.TrimSpace(hop))
			if !forwarded.IsValid() {
				break
			}
			if address = forwarded; !p.trust(address) {
				break
			}
		}
	}
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

func parseHop(text string) netip.Addr {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(text)
	return address.Unmap()
}
