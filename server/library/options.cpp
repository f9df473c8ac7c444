#include "server/library/options.hpp"

#include "proto/codec/params_reader.hpp"

namespace lasthit {

constexpr void describe(Is<OpenOptions> auto& m, auto&& field) {
  field("k", m.k, count_range, "The size of the heap");
  field("flags", m.flags, new_flags_range, "The game's own flags");
  field("seed", m.seed, id_range, "Of its random numbers");
  field("record", m.record, {}, "Keep its whole history");
  field("player", m.player, id_range, "The second argument of the script's functions");
  field("replay", m.replay, {}, "Open the saved world's history");
}

OpenOptions read_open_options(std::string_view json) try {
  simdjson::dom::parser parser;
  simdjson::dom::element root;
  if (parser.parse(simdjson::padded_string(json)).get(root) != simdjson::SUCCESS)
    throw RpcError(Reason::NotJson, "the options are not JSON");
  OpenOptions options;
  const FlagNames none;
  within("options", [&] { ParamsReader(none).read_message(root, options); });
  Validator(none).validate(options);
  return options;
} catch (const BadMember& fault) {
  throw fault.error();
}

std::unique_ptr<KeptWorld> open_world(const OpenOptions& options, std::string_view file,
                                      Runtime& runtime) {
  // Any world that has been saved must open, but a small file must not take much.
  const int64 memory =
      std::max<int64>(int64{256} * limits::mebibyte, int64{256} * std::ssize(file));
  const Endowment endowment{random_word(runtime), runtime.random(), {memory}};
  if (options.replay && file.empty())
    throw RpcError(Reason::ConflictingParameters, "options.replay needs a saved world");
  if (options.replay) return open_replay(image_in_file(file), {}, endowment).world;
  if (!file.empty()) return reopen_world(image_in_file(file), endowment).world;
  const CreateWorld request{.tick_rate = 0,
                            .k = options.k.value_or(EngineSettings().k),
                            .flags = options.flags,
                            .seed = options.seed,
                            .record = options.record};
  return create_world(request, {}, endowment).world;
}

}  // namespace lasthit
