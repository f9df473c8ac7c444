#include <lasthit/client.hpp>

#include "client/exchange.hpp"

namespace lasthit {

Client::Client(const Address& address, const ClientOptions& options)
    : exchange_(std::make_shared<detail::Exchange>(address, with_token(options),
                                                   deadline_in(options.timeout))) {}
Client::Client(std::string_view address, const ClientOptions& options)
    : Client(parse_address(address), options) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

void Client::set_timeout(std::chrono::milliseconds timeout) { exchange_->set_timeout(timeout); }

std::string Client::call_json(std::string_view method, std::string_view params,
                              const Guards& guards) {
  return await_json(exchange_->send_json(method, params, guards));
}

uint64 Client::send_typed(detail::Requests::Pointer request, const Guards& guards) {
  return exchange_->send(request, guards);
}

void Client::flush() { exchange_->flush(); }

bool Client::poll(std::chrono::milliseconds timeout) {
  const uint64 before = transferred().received;
  return exchange_->wait_until(timeout, [&] { return transferred().received > before; });
}

Transferred Client::transferred() const { return exchange_->transferred(); }

void Client::await_typed(uint64 id, detail::OnTimeout on_timeout,
                         detail::Requests::ResultPointer result) {
  exchange_->await_result(id, on_timeout, result);
}

std::string Client::await_json(uint64 id) { return exchange_->await_json(id); }

}  // namespace lasthit
