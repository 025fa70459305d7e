#pragma once

#include <proto/replay_generated.h>

#include "replay/format/records.hpp"
#include "wire/flat.hpp"

// The FlatBuffers of those who enter a match, and of acts. Only source files include this.

namespace riposte::replay {

using PlayerList = flatbuffers::Vector<wire::Offset<proto::Player>>;

wire::Offset<proto::Spawn> put_spawn(wire::Builder& b, Tick tick, const sim::Spawn& s);
sim::Spawn get_spawn(const proto::Spawn& s);

wire::Offset<proto::OrderedAct> put_act(wire::Builder& b, Tick tick, const sim::OrderedAct& a);
sim::OrderedAct get_act(const proto::OrderedAct& a);

wire::Offset<PlayerList> put_players(wire::Builder& b, const Players& players);
Players get_players(const PlayerList* list);

}  // namespace riposte::replay
