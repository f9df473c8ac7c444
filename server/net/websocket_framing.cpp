// wslay reads and writes the frames. This uses its frame interface, since its event interface keeps
// queues of its own, which would pass by the durability gate and the limit on buffers.
#include "server/net/websocket_framing.hpp"

#include <simdjson.h>
#include <wslay/wslay.h>

namespace lasthit {
namespace {

using Context = std::unique_ptr<wslay_frame_context, decltype(&wslay_frame_context_free)>;

Context make_context(const wslay_frame_callbacks& callbacks, void* owner) {
  wslay_frame_context_ptr context = nullptr;
  if (wslay_frame_context_init(&context, &callbacks, owner) != 0) throw std::bad_alloc();
  return {context, wslay_frame_context_free};
}

/// At most 10 bytes, so the callback never allocates.
std::string frame_header(wslay_opcode opcode, std::size_t payload_bytes) {
  std::string header;
  const auto keep = [](const uint8* data, std::size_t size, int /*flags*/, void* out) {
    static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), size);
    return static_cast<ssize_t>(size);
  };
  wslay_frame_iocb frame{
      .fin = 1, .opcode = static_cast<uint8>(opcode), .payload_length = payload_bytes};
  wslay_frame_send(make_context({.send_callback = keep}, &header).get(), &frame);
  return header;
}

std::string control_frame(wslay_opcode opcode, std::string_view payload) {
  return frame_header(opcode, payload.size()).append(payload);
}

void frame_text(Bytes& out, int32 start) {
  const std::size_t length = out.size() - static_cast<std::size_t>(start);
  const std::string header = frame_header(WSLAY_TEXT_FRAME, length);
  out.AddUninitialized(static_cast<int32>(header.size()));
  std::memmove(&out[start] + header.size(), &out[start], length);
  header.copy(&out[start], header.size());
}

int32 close_code_for(const RpcError& reason) {
  if (reason.code() != ErrorCode::PastLimit) return WSLAY_CODE_POLICY_VIOLATION;
  constexpr int32 try_again_later = 1'013;
  return reason.reason() == Reason::LineTooLong ? WSLAY_CODE_MESSAGE_TOO_BIG : try_again_later;
}

/// The code with which to answer a close frame.
int32 answer_to_close(std::string_view payload) {
  if (payload.empty()) return WSLAY_CODE_NORMAL_CLOSURE;
  if (payload.size() == 1) return WSLAY_CODE_PROTOCOL_ERROR;
  if (!simdjson::validate_utf8(payload.substr(2))) return WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA;
  const int32 code = (static_cast<uint8>(payload[0]) * 256) + static_cast<uint8>(payload[1]);
  const bool may_be_sent = (code >= 1'000 && code <= 1'003) || (code >= 1'007 && code <= 1'014) ||
                           (code >= 3'000 && code <= 4'999);
  return may_be_sent ? code : WSLAY_CODE_PROTOCOL_ERROR;
}

class WebSocketFraming final : public Framing {
 public:
  Framer framer() const override { return frame_text; }
  std::string last_bytes(const RpcError* reason) const override {
    const int32 code =
        reason != nullptr ? close_code_for(*reason) : close_code_.value_or(WSLAY_CODE_GOING_AWAY);
    return control_frame(WSLAY_CONNECTION_CLOSE,
                         std::string{static_cast<char>(code / 256), static_cast<char>(code % 256)});
  }
  std::string keep_alive_bytes() const override { return control_frame(WSLAY_PING, {}); }
  bool has_closing_handshake() const override { return true; }

  void append(std::string_view bytes) override {
    input_.RemoveAt(0, std::exchange(read_, 0));
    input_.Append(bytes.data(), std::ssize(bytes));
  }
  void end_input() override { input_has_ended_ = true; }
  bool has_ended() const override { return input_has_ended_ || close_code_.has_value(); }

  std::optional<std::string_view> next(Session& session) override {
    if (!is_in_message_) message_.Reset();
    while (!close_code_) {
      wslay_frame_iocb part{};
      const ssize_t result = wslay_frame_recv(context_.get(), &part);
      if (result == WSLAY_ERR_WANT_READ) break;
      if (result < 0 || (frame_read_ == 0 && !may_start(part))) {
        close_code_ = WSLAY_CODE_PROTOCOL_ERROR;
      } else if (part.opcode == WSLAY_BINARY_FRAME) {
        close_code_ = WSLAY_CODE_UNSUPPORTED_DATA;
      } else if (wslay_is_ctrl_frame(part.opcode) != 0) {
        if (gather(part, control_)) obey(part.opcode, session);
      } else if (gather_text(part, session.line_limit())) {
        return finished_message();
      }
    }
    return std::nullopt;
  }

  int64 held_bytes() const override { return int64{input_.Num()} - read_ + message_.Num(); }
  void shrink() override {
    append({});
    if (!is_in_message_) message_.Reset();
    for (Bytes* buffer : {&input_, &message_}) {
      if (buffer->Num() < buffer->Max() / 2) buffer->Shrink();
    }
  }
  void drop_input() override {
    input_.Empty();
    message_.Empty();
    read_ = 0;
  }

 private:
  static ssize_t give_input(uint8* buffer, std::size_t room, int /*flags*/, void* owner) {
    auto& self = *static_cast<WebSocketFraming*>(owner);
    const std::size_t size =
        text_of(self.input_)
            .copy(reinterpret_cast<char*>(buffer), room, static_cast<std::size_t>(self.read_));
    self.read_ += static_cast<int32>(size);
    return static_cast<ssize_t>(size);
  }

  bool may_start(const wslay_frame_iocb& frame) const {
    if (frame.mask == 0 || frame.rsv != 0) return false;
    if (frame.opcode <= WSLAY_BINARY_FRAME)
      return is_in_message_ == (frame.opcode == WSLAY_CONTINUATION_FRAME);
    return frame.opcode >= WSLAY_CONNECTION_CLOSE && frame.opcode <= WSLAY_PONG;
  }

  /// A frame's payload comes in parts. True for the last.
  bool gather(const wslay_frame_iocb& part, Bytes& payload) {
    payload.Append(reinterpret_cast<const char*>(part.data), static_cast<int64>(part.data_length));
    frame_read_ += part.data_length;
    if (frame_read_ < part.payload_length) return false;
    frame_read_ = 0;
    return true;
  }

  /// True once the message is whole.
  bool gather_text(const wslay_frame_iocb& part, const LineLimit& limit) {
    if (std::cmp_greater(message_.size() + (part.payload_length - frame_read_), limit.bytes))
      throw limit.refusal("message");
    is_in_message_ = !gather(part, message_) || part.fin == 0;
    return !is_in_message_;
  }

  std::optional<std::string_view> finished_message() {
    const std::size_t length = message_.size();
    message_.AddZeroed(simdjson::SIMDJSON_PADDING);
    const std::string_view text = text_of(message_).substr(0, length);
    if (simdjson::validate_utf8(text)) return text;
    close_code_ = WSLAY_CODE_INVALID_FRAME_PAYLOAD_DATA;
    return std::nullopt;
  }

  void obey(uint8 opcode, Session& session) {
    if (opcode == WSLAY_PING) session.send_unframed(control_frame(WSLAY_PONG, text_of(control_)));
    if (opcode == WSLAY_CONNECTION_CLOSE) close_code_ = answer_to_close(text_of(control_));
    control_.Reset();
  }

  Context context_ = make_context({.recv_callback = give_input}, this);
  Bytes input_;
  int32 read_ = 0;
  uint64 frame_read_ = 0;  ///< Of the payload of the frame in hand.
  Bytes control_;
  Bytes message_;
  bool is_in_message_ = false;
  bool input_has_ended_ = false;
  std::optional<int32> close_code_;
};

}  // namespace

std::unique_ptr<Framing> websocket_framing() { return std::make_unique<WebSocketFraming>(); }

}  // namespace lasthit
