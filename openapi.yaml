openapi: 3.1.0
info:
  title: Periscope
  version: "1"
  summary: Submarine and Identifier, against exact solvers and language models.
  description: |
    Create a game, keep its `token`, place a fleet, then attack until `phase` is `finished`.

    - A cell is `{"x":3,"y":4}`: (0,0) is top left, x runs right and y runs down. A board is an array of rows, top first.
    - A body is read as JSON whatever its `Content-Type`, up to 64 KiB by default. Keyword values may be in any case. An unknown, missing or repeated field is an error that names it.
    - A seat's token goes in `Authorization: Bearer`. Without one, a read gives the spectator's view.
    - A refused request changes nothing and costs no turn. Checks run in this order: the game exists, the token, the body's form, the phase and turn, the move itself.
    - Later releases may add fields, events and codes. Ignore those that you do not know.
servers:
  - url: /
# Optional credentials stand here: named on an operation, generators demand them.
security: [{}, { seatToken: [] }, { apiKey: [] }]
tags:
  - { name: games, description: "Creating, joining and watching." }
  - { name: moves, description: Playing from a seat. }
  - { name: analysis, description: The solver's view of a position or a finished game. }
  - { name: server, description: "What is on offer, and how the server is doing." }
paths:
  /v1/games:
    post:
      operationId: createGame
      tags: [games]
      summary: Create a game
      description: |
        An empty body means Submarine against `solver`. The reply holds the creator's `token`, and an `invite` if the opponent is `human`; neither is shown again.
        With `player1` set to a computer player, the token can delete the game and ask for explanations, but not move.
        A game that takes longer to make than `wait` comes back in phase `preparing`.
      parameters:
        - $ref: "#/components/parameters/Wait"
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewGame" }
            examples:
              submarine: { value: { game: submarine, opponent: solver } }
              friend: { value: { opponent: human } }
              watch: { value: { player1: solver, opponent: density, seed: 7 } }
              identifier: { value: { game: identifier, mode: duel, fleet: random, config: "2*6,3*4" } }
      responses:
        "201":
          description: The new game.
          headers:
            Location: { description: The game's path., schema: { type: string } }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SeatedGame" }
          links:
            view: { operationId: getGame, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            join: { operationId: joinGame, parameters: { id: $response.body#/id }, requestBody: { invite: $response.body#/invite } }
            state: { operationId: getTextState, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            place: { operationId: placeFleet, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            attack: { operationId: attack, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            answer: { operationId: answer, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            guess: { operationId: guess, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            say: { operationId: say, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            explain: { operationId: explain, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            resign: { operationId: resign, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            review: { operationId: getReview, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
            delete: { operationId: deleteGame, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getGame
      tags: [games]
      summary: View a game
      parameters:
        - name: after
          in: query
          description: Wait, up to `wait` seconds, for a version newer than this. The view is returned either way.
          schema: { type: integer, minimum: 0 }
        - $ref: "#/components/parameters/Wait"
      responses:
        "200": { $ref: "#/components/responses/Game" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    delete:
      operationId: deleteGame
      tags: [games]
      summary: Delete a game
      description: Needs the creator's token.
      security: [{ seatToken: [] }]
      responses:
        "204": { description: The game is gone. }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/join:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: joinGame
      tags: [games]
      summary: Take Player 2's seat
      description: An invite works once. The reply holds Player 2's `token`, which the creator never sees.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Invitation" }
      responses:
        "200":
          description: Player 2's view.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/SeatedGame" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/state:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getTextState
      tags: [games]
      summary: Read the text state
      description: The game from the token's seat, in the format that language models are given.
      security: [{ seatToken: [] }]
      responses:
        "200":
          description: The text state.
          content:
            text/plain:
              schema: { type: string }
              example: "SubmarineGameState\nphase: battle\ncurrent_player: 1\n\n[PLAYER 1 PERSPECTIVE]\n…"
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/placement:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: placeFleet
      tags: [moves]
      summary: Place a fleet
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      description: Send exactly one of `placements`, `board`, `random` and `secret`. A refusal lists every fault in `errors`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Placement" }
            examples:
              random: { value: { random: true } }
              drawn: { value: { board: ["SS..SSS", "SS.....", ".......", "S..SS..", "S.....S", ".......", "..S...."] } }
              listed:
                value:
                  placements:
                    - { piece: "2x2", x: 0, "y": 0 }
                    - { piece: "3x1", x: 4, "y": 0, o: H }
                    - { piece: "2x1", x: 0, "y": 3, o: V }
                    - { piece: "2x1", x: 3, "y": 3, o: H }
                    - { piece: "1x1", x: 6, "y": 4 }
                    - { piece: "1x1", x: 2, "y": 6 }
      responses:
        "200":
          description: The view.
          content: { application/json: { schema: { $ref: "#/components/schemas/Game" } } }
          links:
            attack: { operationId: attack, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
            guess: { operationId: guess, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
            answer: { operationId: answer, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
            resign: { operationId: resign, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/attacks:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: attack
      tags: [moves]
      summary: Shoot, or query, a cell
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      description: If the turn passes to a computer player, its answering shot comes back as `reply`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Cell" }
            example: { x: 3, "y": 3 }
      responses:
        "200":
          description: The shot's result.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/AttackOutcome" }
          links:
            attack: { operationId: attack, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
            explain: { operationId: explain, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
            resign: { operationId: resign, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/answers:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: answer
      tags: [moves]
      summary: Answer for a secret board, or disclose it
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      description: |
        Identifier only. `hit` answers `pending_query`; `board` discloses in phase `disclosure`.
        A disclosed board that is illegal or contradicts an answer is accepted and loses, and `end_detail` says why.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Answer" }
            example: { hit: true }
      responses:
        "200": { $ref: "#/components/responses/Game" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/guess:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: guess
      tags: [moves]
      summary: Guess the whole board
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      description: Identifier only. Each player has one guess, at any moment of the battle. It needs the right number of ship cells.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Guess" }
            example: { board: ["##.", "...", ".##"] }
      responses:
        "200":
          description: The verdict.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/GuessOutcome" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/resignation:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: resign
      tags: [moves]
      summary: Give up, or stop playing on
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      responses:
        "200":
          description: The view.
          content: { application/json: { schema: { $ref: "#/components/schemas/Game" } } }
          links:
            review: { operationId: getReview, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/messages:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: say
      tags: [moves]
      summary: Say something at the table
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
      description: Everyone who can see the game can read it. A seat may say 250 things in a game. Computer players do not read them.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Remark" }
            example: { text: Good luck! }
      responses:
        "200": { $ref: "#/components/responses/Game" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/explanation:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: explain
      tags: [moves]
      summary: Ask Player 2 why it made its last move
      description: Player 2 must be a computer player that has shot. It answers without seeing its own ships.
      security: [{ seatToken: [] }]
      responses:
        "200":
          description: The explanation, in the game's locale.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Explanation" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/events:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: streamEvents
      tags: [games]
      summary: Follow a game
      description: |
        Server-sent events. Each change is one event: its `id` is the game's version, its name is the `type`, and its data is an `Event`.
        Events hold public facts only, so they need no token. A comment comes every 15 seconds, and `finished` is always the last event.
      parameters:
        - name: Last-Event-ID
          in: header
          description: Start after this version.
          schema: { type: integer, minimum: 0 }
        - name: after
          in: query
          description: The same, for a first connection from `EventSource`. The header wins.
          schema: { type: integer, minimum: 0 }
      responses:
        "200":
          description: The stream.
          content:
            text/event-stream:
              schema: { type: string }
              example: "id: 4\nevent: shot\ndata: {\"type\":\"shot\",\"version\":4,\"phase\":\"battle\",\"current_player\":2,\"player\":1,\"x\":3,\"y\":3,\"result\":\"hit\"}\n\n"
        "204": { description: "The game is over, and there is nothing after that version." }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/review:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getReview
      tags: [analysis]
      summary: Grade every shot of a finished game
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Review" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/analysis:
    post:
      operationId: analyze
      tags: [analysis]
      summary: Work out each cell's chance
      security: []
      description: Needs no game. If no layout fits, the code is `inconsistent_board`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Position" }
            examples:
              submarine: { value: { game: submarine, board: ["XXo....", "X......", "o......", ".......", ".......", ".......", "......."] } }
              identifier: { value: { game: identifier, config: "2*4", board: [".....", ".X...", "..o..", ".....", "....."] } }
      responses:
        "200":
          description: The posterior.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Analysis" }
        "400": { $ref: "#/components/responses/Malformed" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/opponents:
    get:
      operationId: listOpponents
      tags: [server]
      summary: List the names that `opponent` accepts
      security: []
      responses:
        "200":
          description: The opponents.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/OpponentList" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
  /v1/presets:
    get:
      operationId: listPresets
      tags: [server]
      summary: List Identifier's presets
      security: []
      responses:
        "200":
          description: The presets. Each is a valid body for creating a game.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PresetList" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
  /mcp:
    post:
      operationId: callMCP
      tags: [server]
      summary: Play as a chat assistant, over MCP
      description: |
        The Model Context Protocol's Streamable HTTP transport: point an MCP client here, and `tools/list` describes the rest.
        Each request holds one message. A refused move is a tool error inside a 200. The API key, if there is one, is checked by the `new-game` tool.
      parameters:
        - name: Mcp-Session-Id
          in: header
          description: From the answer to `initialize`. With it, tools act on the session's latest game.
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/RpcMessage" }
            example: { jsonrpc: "2.0", id: 1, method: tools/list }
      responses:
        "200":
          description: The answer to a request.
          headers:
            Mcp-Session-Id: { description: "Given in answer to `initialize`. Keep it as secret as a token.", schema: { type: string } }
          content: { application/json: { schema: { $ref: "#/components/schemas/RpcMessage" } } }
        "202": { description: A notification was taken. }
        "400":
          description: "`malformed_request` if the body is not one JSON-RPC message; otherwise MCP's own refusal of its method or version."
          content:
            application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } }
            application/json: { schema: { $ref: "#/components/schemas/RpcMessage" } }
            text/plain: { schema: { type: string } }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404":
          description: There is no such method.
          content: { application/json: { schema: { $ref: "#/components/schemas/RpcMessage" } } }
        "413": { $ref: "#/components/responses/TooLarge" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
  /healthz:
    get:
      operationId: getHealth
      tags: [server]
      summary: Check that the process is up
      security: []
      responses:
        "200": { $ref: "#/components/responses/Health" }
        "403": { $ref: "#/components/responses/Forbidden" }
  /readyz:
    get:
      operationId: getReadiness
      tags: [server]
      summary: Check that the store answers
      security: []
      responses:
        "200": { $ref: "#/components/responses/Health" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /metrics:
    get:
      operationId: getMetrics
      tags: [server]
      summary: Read Prometheus metrics
      security: []
      responses:
        "200":
          description: Metrics in the Prometheus text format.
          content: { text/plain: { schema: { type: string } } }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
  /openapi.yaml:
    get:
      operationId: getSpecification
      tags: [server]
      summary: Read this document
      security: []
      responses:
        "200":
          description: The OpenAPI document.
          content: { application/yaml: {} }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
  /docs:
    get:
      operationId: getReference
      tags: [server]
      summary: Browse this document
      security: []
      responses:
        "200":
          description: A web page.
          content: { text/html: {} }
        "403": { $ref: "#/components/responses/Forbidden" }
  /:
    get:
      operationId: getPage
      tags: [server]
      summary: Play in a browser
      security: []
      responses:
        "200":
          description: A web page.
          content: { text/html: {} }
        "403": { $ref: "#/components/responses/Forbidden" }
components:
  securitySchemes:
    seatToken: { type: http, scheme: bearer, description: The `token` from creating or joining the game. }
    apiKey: { type: apiKey, in: header, name: X-API-Key, description: Needed to create games only if the operator has set one. }
  parameters:
    GameID:
      name: id
      in: path
      required: true
      schema: { type: string, format: uuid }
    Wait:
      name: wait
      in: query
      description: Seconds to wait for a computer player; 0 returns at once, and more than 300 counts as 300. A late move arrives in the view and as an event.
      schema: { type: number, minimum: 0, default: 30 }
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: A repeat with the same key, from the same seat, moves once and returns the same outcome with the current view. The same key with another move is refused.
      schema: { type: string, maxLength: 255 }
  headers:
    RetryAfter: { description: Seconds to wait before trying again., required: true, schema: { type: integer } }
  responses:
    Game:
      description: The view.
      content: { application/json: { schema: { $ref: "#/components/schemas/Game" } } }
    Health:
      description: All is well.
      content: { application/json: { schema: { $ref: "#/components/schemas/Health" } } }
    Malformed:
      description: "`malformed_request`: not JSON, or a field or parameter is unknown, missing, repeated or of the wrong type."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unauthorized:
      description: "`unauthorized`: the token, invite or API key is missing or wrong."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Forbidden:
      description: "`origin_not_allowed` or `host_not_allowed`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    NotFound:
      description: "`not_found`: there is no such game, or it has expired."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Conflict:
      description: "`wrong_phase`, `not_your_turn`, `already_attacked`, `already_guessed` or `seat_taken`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    TooLarge:
      description: "`body_too_large`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unprocessable:
      description: "`out_of_bounds`, `invalid_placement`, `invalid_guess`, `invalid_parameters`, `unknown_opponent`, `llm_not_configured`, `inconsistent_board`, `too_complex` or `idempotency_key_reused`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    RateLimited:
      description: "`rate_limited`: too many requests, new or unfinished games, or open streams from this client."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
    Internal:
      description: "`internal_error`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unavailable:
      description: "`at_capacity` or `store_unavailable`. After `store_unavailable` a move may have been stored: repeat it with its `Idempotency-Key`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
      headers: { Retry-After: { $ref: "#/components/headers/RetryAfter" } }
  schemas:
    GameName: { type: string, enum: [submarine, identifier] }
    Locale: { type: string, enum: [en, ja], description: "The language of prompts, talk and explanations." }
    Mode: { type: string, enum: [duel, single, puzzle] }
    Fleet: { type: string, enum: [unknown, random, standard] }
    Symmetry: { type: string, enum: [all, rotate, mirror, none] }
    Phase: { type: string, enum: [preparing, placementP1, placementP2, battle, disclosure, finished] }
    Result: { type: string, enum: [hit, miss] }
    Piece: { type: string, enum: ["1x1", "2x1", "3x1", "2x2"] }
    Orientation: { type: string, enum: [H, V], description: Across or down. Required for `2x1` and `3x1`. }
    EndReason:
      type: string
      enum: [fleet_destroyed, resignation, identified, draw, wrong_guess, inconsistent, too_complex]
      description: "`too_complex` ends a game that could not be made after it came back as `preparing`."
    FallbackReason:
      type: string
      enum: [illegal, unreadable, truncated, timeout, provider_error, budget, crashed]
      description: Why the solver moved in a computer player's place.
    Cell:
      type: object
      additionalProperties: false
      required: [x, "y"]
      properties:
        x: { type: integer }
        "y": { type: integer }
    Board:
      type: array
      items: { type: string }
      description: Rows, top first. `.` is empty or unknown, `X` a hit, `o` a miss, and `S` or `#` a ship.
    BoardInput:
      description: Rows, or one multi-line string. Gaps between cells, blank lines, `row3:` labels and either case are accepted.
      oneOf:
        - $ref: "#/components/schemas/Board"
        - type: string
    Probabilities:
      type: array
      description: Each cell's chance of holding a ship, as `[y][x]`; 1 on a hit and 0 on a miss.
      items: { type: array, items: { type: number, minimum: 0, maximum: 1 } }
    NewGame:
      description: "`mode`, `width`, `height`, `fleet`, `symmetry` and `config` are Identifier's; their defaults are the first preset of the mode."
      type: object
      additionalProperties: false
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        opponent: { type: string, description: "Player 2: a name from `/v1/opponents`. The default is `solver`.", examples: [solver, master, llm, "llm:local", human] }
        player1: { type: string, description: "A computer player for Player 1's seat. The default is `human`: the creator." }
        locale: { $ref: "#/components/schemas/Locale" }
        talk: { type: boolean, description: "False silences computer players, and makes no model calls for talk." }
        seed:
          description: Reproduces a game, so whoever chose it can work out the hidden fleet. 7 and "7" are the same seed.
          oneOf:
            - type: integer
            - { type: string, minLength: 1, maxLength: 128 }
        mode: { $ref: "#/components/schemas/Mode" }
        width: { type: integer, minimum: 3, maximum: 15 }
        height: { type: integer, minimum: 3, maximum: 15 }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        config: { type: string, description: Groups as copies*size., examples: ["2*6,3*4"] }
    Invitation:
      type: object
      additionalProperties: false
      required: [invite]
      properties:
        invite: { type: string }
    Ship:
      description: A Submarine ship, by its top-left cell.
      type: object
      additionalProperties: false
      required: [piece, x, "y"]
      properties:
        piece: { $ref: "#/components/schemas/Piece" }
        x: { type: integer }
        "y": { type: integer }
        o: { $ref: "#/components/schemas/Orientation" }
    PlacedShip:
      description: A ship as it was placed. A square ship's `o` is `H`.
      type: object
      additionalProperties: false
      required: [piece, x, "y", o, hits]
      properties:
        piece: { $ref: "#/components/schemas/Piece" }
        x: { type: integer }
        "y": { type: integer }
        o: { $ref: "#/components/schemas/Orientation" }
        hits: { type: integer, description: How many of its cells have been hit. }
    Placement:
      minProperties: 1
      maxProperties: 1
      type: object
      additionalProperties: false
      properties:
        placements: { type: array, maxItems: 50, items: { $ref: "#/components/schemas/Ship" }, description: Submarine's six ships. }
        board: { $ref: "#/components/schemas/BoardInput" }
        random: { type: boolean, const: true, description: Lets the server draw the fleet. }
        secret: { type: boolean, const: true, description: "In an Identifier duel, lets Player 1 keep the board on paper and answer each query." }
    Answer:
      minProperties: 1
      maxProperties: 1
      type: object
      additionalProperties: false
      properties:
        hit: { type: boolean }
        board: { $ref: "#/components/schemas/BoardInput" }
    Guess:
      description: "`#`, `S` and `X` count as ship cells."
      type: object
      additionalProperties: false
      required: [board]
      properties:
        board: { $ref: "#/components/schemas/BoardInput" }
    Remark:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: { type: string, minLength: 1, maxLength: 280 }
    Position:
      description: The fields from `mode` to `shapes` are Identifier's. `width` and `height` default to the board's.
      type: object
      additionalProperties: false
      required: [board]
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        board: { $ref: "#/components/schemas/BoardInput" }
        exact: { type: boolean, description: True asks for the full count even where that takes seconds. }
        mode: { $ref: "#/components/schemas/Mode" }
        width: { type: integer, minimum: 3, maximum: 15 }
        height: { type: integer, minimum: 3, maximum: 15 }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        config: { type: string }
        shapes: { type: array, items: { $ref: "#/components/schemas/BoardInput" }, description: One for each group of a `random` fleet. }
    Player:
      type: object
      additionalProperties: false
      required: [player, kind]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        kind: { type: string, description: "`human`, `llm`, or a built-in player's name." }
        name: { type: string, description: "A named model's full name, such as `llm:local`." }
        vacant: { type: boolean, description: Present while the invite is unused. }
        placement_source: { type: string, description: "Who chose a computer seat's fleet: its kind, or `fallback`." }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        commitment:
          type: string
          pattern: "^[0-9a-f]{64}$"
          description: For a computer seat that has placed, the SHA-256 of its salt, a newline, and its rows (`S` and `.`) joined by newlines.
        secret: { type: boolean, description: Present while the board is kept on paper. }
        stopped: { type: boolean, description: Present once an Identifier player has guessed or resigned. }
    Shot:
      type: object
      additionalProperties: false
      required: [player, x, "y", result]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        x: { type: integer }
        "y": { type: integer }
        result: { description: Null until a secret board's owner answers., oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        source: { type: string, description: "Who chose a computer seat's shot: its kind, or `fallback`." }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
    Message:
      type: object
      additionalProperties: false
      required: [player, after_shot, text]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        after_shot: { type: integer, description: "The shot that it follows, counting `shots` from 1." }
        text: { type: string, description: "A model's or a person's words. Show them as text, never as markup." }
    MadeGuess:
      type: object
      additionalProperties: false
      required: [player, board, correct, solution, differences]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        board: { $ref: "#/components/schemas/Board" }
        correct: { type: [boolean, "null"], description: Null until a secret board is disclosed. }
        solution: { oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
        differences: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        source: { type: string }
    RevealedBoard:
      type: object
      additionalProperties: false
      required: [player, board, salt]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        board: { $ref: "#/components/schemas/Board" }
        ships: { type: array, items: { $ref: "#/components/schemas/PlacedShip" }, description: In a game with `pieces`. }
        salt: { type: [string, "null"], description: Null for a person's board. }
    Revealed:
      description: What was hidden until the end. A board that was never placed or disclosed is left out.
      type: object
      additionalProperties: false
      required: [seed, boards]
      properties:
        seed: { type: string }
        boards: { type: array, items: { $ref: "#/components/schemas/RevealedBoard" } }
    Game:
      # A generated class called Game would clash with its own field.
      title: GameView
      description: A game as one seat, or a spectator, may see it. The fields from `mode` to `guesses` are Identifier's.
      type: object
      additionalProperties: false
      required: [id, game, version, phase, current_player, you, locale, players, own_board, opponent_board, shots, messages, winner, end_reason, revealed, seeded]
      properties:
        id: { type: string, format: uuid }
        game: { $ref: "#/components/schemas/GameName" }
        version: { type: integer, description: Rises by one with each change. }
        phase: { $ref: "#/components/schemas/Phase" }
        current_player: { type: [integer, "null"], minimum: 1, maximum: 2, description: The player whom the game waits for. }
        you: { type: [integer, "null"], minimum: 1, maximum: 2, description: Null for a spectator. }
        locale: { $ref: "#/components/schemas/Locale" }
        players: { type: array, minItems: 2, maxItems: 2, items: { $ref: "#/components/schemas/Player" } }
        width: { type: integer }
        height: { type: integer }
        pieces: { type: array, items: { $ref: "#/components/schemas/Piece" }, description: "The fleet, one item for each ship, largest first. Absent in Identifier." }
        own_ships: { type: array, items: { $ref: "#/components/schemas/PlacedShip" }, description: "Your ships, once placed, in a game with `pieces`. A drawn board gets one legal split." }
        own_board: { description: Your ships and the shots at them., oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
        opponent_board: { description: "Your hits and misses, and a puzzle's clues.", oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
        shots: { type: array, items: { $ref: "#/components/schemas/Shot" } }
        messages: { type: array, items: { $ref: "#/components/schemas/Message" } }
        winner: { type: [integer, "null"], minimum: 1, maximum: 2, description: "Null if undecided, or if there is none." }
        end_reason: { oneOf: [{ $ref: "#/components/schemas/EndReason" }, { type: "null" }] }
        end_detail: { type: string, description: Says why a game ended as `inconsistent` or `too_complex`. }
        revealed: { oneOf: [{ $ref: "#/components/schemas/Revealed" }, { type: "null" }] }
        seeded: { type: boolean, description: Whether the creator chose the seed. }
        mode: { $ref: "#/components/schemas/Mode" }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        config: { type: string }
        shapes: { type: [array, "null"], items: { $ref: "#/components/schemas/Board" }, description: "One for each group of `config`, or null if unknown." }
        queries: { type: array, minItems: 2, maxItems: 2, items: { type: integer }, description: "Player 1's count, then Player 2's." }
        goal: { type: [integer, "null"], description: "In single mode, the solver's count on this board plus 2." }
        pending_query: { description: The cell that a secret board's owner must answer., oneOf: [{ $ref: "#/components/schemas/Cell" }, { type: "null" }] }
        guesses: { type: array, items: { $ref: "#/components/schemas/MadeGuess" }, description: Spectators see none until the game is finished. }
        token: { type: string, description: Only in the reply to creating or joining. }
        invite: { type: string, description: Only in the reply to creating a game against `human`. }
      examples:
        - id: 0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690
          game: submarine
          version: 6
          phase: battle
          current_player: 1
          you: 1
          locale: en
          players:
            - { player: 1, kind: human }
            - { player: 2, kind: solver, placement_source: solver, commitment: b85f87207ef2bf9c35b85a69c580ffa04cb3c621d5dd5008dbf3a371e3bd3020 }
          own_board: ["SS..SSS", "SS.....", "..o....", "S..SS..", "S.....S", ".......", "..S...."]
          opponent_board: [".......", ".......", ".......", "...X...", ".......", ".......", "......."]
          shots:
            - { player: 1, x: 3, "y": 3, result: hit }
            - { player: 2, x: 2, "y": 2, result: miss, source: solver }
          messages:
            - { player: 2, after_shot: 1, text: Well aimed. }
          winner: null
          end_reason: null
          revealed: null
          seeded: false
    SeatedGame:
      description: A view with its seat's token.
      allOf:
        - $ref: "#/components/schemas/Game"
        - type: object
          required: [token]
          properties:
            token: { type: string }
    AttackOutcome:
      type: object
      additionalProperties: false
      required: [result, reply, talk, game]
      properties:
        result: { description: Null if a secret board's owner has yet to answer., oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        reply: { description: The computer's answering shot., oneOf: [{ $ref: "#/components/schemas/Shot" }, { type: "null" }] }
        talk: { type: [string, "null"], description: What the computer said. Late talk arrives in `messages`. }
        game: { $ref: "#/components/schemas/Game" }
    GuessOutcome:
      type: object
      additionalProperties: false
      required: [correct, solution, differences, game]
      properties:
        correct: { type: [boolean, "null"], description: Null until a secret board is disclosed. }
        solution: { oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
        differences: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        game: { $ref: "#/components/schemas/Game" }
    Explanation:
      type: object
      additionalProperties: false
      required: [text, source]
      properties:
        text: { type: string }
        source: { type: string, description: "Who wrote it: Player 2's kind, or `fallback`." }
    Event:
      description: The data of one server-sent event. Beside the first four fields, it has those that concern its type.
      type: object
      additionalProperties: false
      required: [type, version, phase, current_player]
      properties:
        type:
          type: string
          enum: [ready, joined, placed, shot, answer, talk, guess, stopped, finished]
          description: "`answer` without a cell is a disclosure. `stopped` is an Identifier player leaving off while the game goes on."
        version: { type: integer }
        at: { type: string, format: date-time, description: When it happened. Absent from events stored in record format 1. }
        phase: { $ref: "#/components/schemas/Phase" }
        current_player: { type: [integer, "null"], minimum: 1, maximum: 2 }
        player: { type: integer, minimum: 1, maximum: 2 }
        x: { type: integer }
        "y": { type: integer }
        result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        source: { type: string }
        placement_source: { type: string }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        commitment: { type: string }
        after_shot: { type: integer }
        text: { type: string }
        winner: { type: [integer, "null"], minimum: 1, maximum: 2, description: "Present, with `end_reason`, once the game is decided." }
        end_reason: { $ref: "#/components/schemas/EndReason" }
    Analysis:
      type: object
      additionalProperties: false
      required: [layouts, exact, probabilities, best, solution]
      properties:
        layouts: { type: number, description: "How many layouts fit: an estimate unless `exact`, and rounded above 2^53." }
        exact: { type: boolean }
        probabilities: { $ref: "#/components/schemas/Probabilities" }
        best: { type: array, items: { $ref: "#/components/schemas/Cell" }, description: "The open cells that tie for best: likeliest in Submarine, nearest one half in Identifier." }
        solution: { description: "The board, if it is proved that no other fits.", oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
    GradedShot:
      description: A shot, and the posterior just before it.
      type: object
      additionalProperties: false
      required: [player, x, "y", result, chance, best_chance, regret, best, layouts, exact, probabilities]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        x: { type: integer }
        "y": { type: integer }
        result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        source: { type: string }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        chance: { type: number, description: The chosen cell's chance of a hit. }
        best_chance: { type: number, description: A best cell's chance of a hit. }
        regret: { type: number, description: "What the choice gave up: chance in Submarine, bits in Identifier. It measures distance from greedy play, which is near optimal but not optimal." }
        best: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        layouts: { type: number }
        exact: { type: boolean }
        probabilities: { $ref: "#/components/schemas/Probabilities" }
    PlayerGrade:
      type: object
      additionalProperties: false
      required: [player, shots, hits, best_moves, regret]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        shots: { type: integer }
        hits: { type: integer }
        best_moves: { type: integer }
        regret: { type: number }
    Review:
      type: object
      additionalProperties: false
      required: [id, game, players, shots]
      properties:
        id: { type: string, format: uuid }
        game: { $ref: "#/components/schemas/GameName" }
        players: { type: array, items: { $ref: "#/components/schemas/PlayerGrade" } }
        shots: { type: array, items: { $ref: "#/components/schemas/GradedShot" }, description: In the order played. A query made after answers that no board fits is left out. }
    Opponent:
      type: object
      additionalProperties: false
      required: [name, kind, games, description]
      properties:
        name: { type: string }
        kind: { type: string }
        games: { type: array, items: { $ref: "#/components/schemas/GameName" } }
        description: { type: string }
    OpponentList:
      type: object
      additionalProperties: false
      required: [opponents]
      properties:
        opponents: { type: array, items: { $ref: "#/components/schemas/Opponent" } }
    Preset:
      type: object
      additionalProperties: false
      required: [game, mode, width, height, fleet, symmetry, config]
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        mode: { $ref: "#/components/schemas/Mode" }
        width: { type: integer }
        height: { type: integer }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        config: { type: string }
    PresetList:
      type: object
      additionalProperties: false
      required: [presets]
      properties:
        presets: { type: array, items: { $ref: "#/components/schemas/Preset" } }
    RpcMessage:
      description: A JSON-RPC 2.0 message. MCP's specification gives its other fields.
      type: object
      required: [jsonrpc]
      properties:
        jsonrpc: { type: string, enum: ["2.0"] }
        id: { type: [integer, string, "null"] }
        method: { type: string }
    Health:
      type: object
      additionalProperties: false
      required: [status]
      properties:
        status: { type: string, examples: [ok] }
    Fault:
      type: object
      additionalProperties: false
      required: [pointer, detail]
      properties:
        pointer: { type: string, description: A JSON Pointer into the request body. }
        detail: { type: string }
        cells: { type: array, items: { $ref: "#/components/schemas/Cell" } }
    Problem:
      description: RFC 9457 problem details.
      type: object
      additionalProperties: false
      required: [type, title, status, code, detail, request_id]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code:
          type: string
          enum:
            [malformed_request, unauthorized, origin_not_allowed, host_not_allowed, not_found, method_not_allowed,
             wrong_phase, not_your_turn, already_attacked, already_guessed, seat_taken, body_too_large,
             out_of_bounds, invalid_placement, invalid_guess, invalid_parameters, unknown_opponent, llm_not_configured,
             inconsistent_board, too_complex, idempotency_key_reused, rate_limited, internal_error, at_capacity, store_unavailable]
        detail: { type: string, description: How to put it right. }
        errors: { type: array, items: { $ref: "#/components/schemas/Fault" } }
        request_id: { type: string, description: "Also in the `X-Request-Id` header, and in the server's log." }
      examples:
        - type: about:blank
          title: Conflict
          status: 409
          code: already_attacked
          detail: "(3,3) has been shot already: choose a cell shown as '.'"
          request_id: 5f1c9a7e3b20d864
