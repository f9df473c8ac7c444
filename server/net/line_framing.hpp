// The framing of the TCP port: one message a line.
#pragma once

#include "proto/codec/line_buffer.hpp"
#include "server/net/framing.hpp"

namespace lasthit {

/// A Framer.
inline void end_line(Bytes& out, int32 /*start*/) { out.Add('\n'); }

/// The next line that is not blank, without a byte-order mark, or nothing until more input comes.
/// Throws RpcError for input that ends the connection: a line that is too long, or
/// another protocol's framing.
std::optional<std::string_view> next_message(LineBuffer& input, const LineLimit& limit);

class LineFraming final : public Framing {
 public:
  Framer framer() const override { return end_line; }
  std::string last_bytes(const RpcError* /*reason*/) const override { return {}; }
  std::string keep_alive_bytes() const override { return {}; }
  bool has_closing_handshake() const override { return false; }

  void append(std::string_view bytes) override { input_.append(bytes); }
  /// The last line needs no ending.
  void end_input() override {
    if (!std::exchange(has_ended_, true)) input_.finish();
  }
  std::optional<std::string_view> next(Session& session) override {
    return next_message(input_, session.line_limit());
  }
  bool has_ended() const override { return has_ended_; }

  int64 held_bytes() const override { return input_.held_bytes(); }
  void shrink() override { input_.shrink(); }
  void drop_input() override { input_ = {}; }

 private:
  LineBuffer input_;
  bool has_ended_ = false;
};

}  // namespace lasthit
