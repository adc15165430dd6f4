openapi: 3.1.0
info:
  title: Periscope
  version: "1"
  summary: Submarine, Battleship and Identifier, against exact solvers and language models.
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
    get:
      operationId: listGames
      tags: [games]
      summary: List games, or follow results
      description: |
        Needs the API key; a server with none refuses. Games come in the order in which they came to match the query, so with `phase=finished` in the order in which they ended.
        For that phase `next` is always set, and polling with it as `after` gives each result once. A game that has expired or been deleted is no longer listed. Listing keeps no game alive.
      security: [{ apiKey: [] }]
      parameters:
        - { name: ref, in: query, description: Only games in which a player has this ref., schema: { $ref: "#/components/schemas/Ref" } }
        - { name: phase, in: query, description: Only games in this phase., schema: { $ref: "#/components/schemas/Phase" } }
        - { name: limit, in: query, description: "The most games in the page; more than 200 counts as 200.", schema: { type: integer, minimum: 1, default: 50 } }
        - { name: after, in: query, description: "The `next` of an earlier page of the same query. Empty means the start.", schema: { type: string, pattern: "^[0-9]{0,16}$" } }
      responses:
        "200":
          description: A page of games.
          content: { application/json: { schema: { $ref: "#/components/schemas/GameList" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
    post:
      operationId: createGame
      tags: [games]
      summary: Create a game
      description: |
        An empty body means Submarine against `solver`. The reply holds the creator's `token`, and an `invite` if the opponent is `human`; neither is shown again.
        With `player1` set to a computer player, the token can delete the game and ask for explanations, but not move.
        A game that takes longer to make than `wait` comes back in phase `preparing`.

        With `"opponent":"anyone"` you take seat 2 of the game that waits with the same parameters and clock, or else make one: `you` says which.
        A game is offered for 30 seconds after it was last read, so keep a stream or a long poll open while you wait.
        If two games come to wait at once, the creator of one is moved to seat 2 of the other. Their token, id and stream go on working, and the view has the new `id` and `you`.
      parameters:
        - $ref: "#/components/parameters/Wait"
        - name: Idempotency-Key
          in: header
          description: |
            For 10 minutes, a repeat from the same address, or for the same `ref`, returns the same game, token and invite. Make it random.
            The same key with other settings is refused, except with `"opponent":"anyone"`, where other settings or another name make a new request.
          schema: { type: string, maxLength: 255 }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewGame" }
            examples:
              submarine: { value: { game: submarine, opponent: solver } }
              friend: { value: { opponent: human } }
              stranger: { value: { opponent: anyone, name: Ada, move_seconds: 60 } }
              battleship: { value: { game: battleship, width: 8, height: 8, ships: [4, 3, 2, 2] } }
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
            locale: { operationId: setLocale, parameters: { id: "$response.body#/id", header.Authorization: "Bearer {$response.body#/token}" } }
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
        - $ref: "#/components/parameters/Follow"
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
      description: Needs the creator's token. It never erases a game that a second person has joined, nor, without the API key, one that was created with it. There it resigns for the creator, if the game is unfinished.
      security: [{ seatToken: [] }]
      parameters:
        - name: vacant
          in: query
          description: True only calls off a wait. If a second person has joined, it is `seat_taken` and nothing changes.
          schema: { type: boolean, default: false }
      responses:
        "204": { description: "The game is gone, or is kept and the creator no longer plays." }
        "400": { $ref: "#/components/responses/Malformed" }
        "409": { $ref: "#/components/responses/Conflict" }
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
      summary: Take the vacant seat
      description: An invite works once. The reply holds the seat's `token`, which the creator never sees. The seat is Player 2's, unless an assistant made the game over MCP.
      parameters:
        - name: Idempotency-Key
          in: header
          description: A repeat with the same invite and key returns the same seat and token. Make it random, as the creator knows the invite.
          schema: { type: string, maxLength: 255 }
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
        "422": { $ref: "#/components/responses/Unprocessable" }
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
      description: Send exactly one of `placements`, `board`, `random` and `secret`. A refusal lists every fault in `errors`. Either of two people may place first. Player 2's board is then held in phase `placementP1`, and Player 1's starts the battle.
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
      description: If the turn passes to a computer player, its answering shot comes back as `reply`. With `shoot_again` it may fire several, which are all in `replies`.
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
            record: { operationId: getRecord, parameters: { id: $request.path.id } }
            rematch: { operationId: rematch, parameters: { id: $request.path.id, header.Authorization: $request.header.Authorization } }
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
  /v1/games/{id}/claim:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: claim
      tags: [moves]
      summary: Claim a game that the other person has left
      description: |
        Allowed once they have been unseen for a minute of their own turn, while the server was up: the view's `claimable_at` says when. Before that it is `cannot_claim`.
        It resigns for them, and the game ends as `abandoned` unless it was already decided. There is no claim with a clock of an hour or more, or against a computer or an assistant.
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
        - $ref: "#/components/parameters/IdempotencyKey"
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
      description: |
        Works during the game and after it. Spectators can read it, unless two people play without `public_talk`. A seat may say 250 things in a game, and 16 KiB in all.
        A model answers, and the request waits up to `wait` for that. The words never reach a prompt for a move. Built-in players do not read them.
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
      summary: Ask a computer player why it took a shot
      description: |
        With no body it is the last shot of Player 2, or of Player 1 if only that is a computer. The player answers without seeing its own ships.
        The answer is kept in the view's `explanations`, so asking again in the same language calls no model.
      security: [{ seatToken: [] }]
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ExplanationRequest" }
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
  /v1/games/{id}/locale:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: setLocale
      tags: [moves]
      summary: Change the language of talk and explanations
      description: What has been said stays as it is. The language may change 20 times in a game; naming the current one changes nothing.
      security: [{ seatToken: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/LocaleChoice" }
            example: { locale: ja }
      responses:
        "200": { $ref: "#/components/responses/Game" }
        "400": { $ref: "#/components/responses/Malformed" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/rematch:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      operationId: rematch
      tags: [games]
      summary: Ask to play again
      description: |
        After the end. Against a computer, or once both people have asked, `rematch.id` names a new game with the same settings, in which the same tokens work. Two people swap seats.
        Repeating it makes no second game. Where creating the game needed the API key, so does this, except between two people.
        An offer lapses when its maker has been unseen for 30 seconds, or for 5 after hanging up a stream; but not with an assistant, or a clock of an hour or more. Each person may offer 20 times.
        It waits up to `wait` for the new game to leave phase `preparing`.
      security: [{ seatToken: [] }]
      parameters:
        - $ref: "#/components/parameters/Wait"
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
    delete:
      operationId: cancelRematch
      tags: [games]
      summary: Withdraw your offer of a rematch, or decline theirs
      description: With no offer it changes nothing. Once the rematch has begun it is `wrong_phase`.
      security: [{ seatToken: [] }]
      responses:
        "200": { $ref: "#/components/responses/Game" }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/games/{id}/record:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      operationId: getRecord
      tags: [analysis]
      summary: Save a finished game
      description: One JSON document, without tokens or addresses, that `POST /v1/reviews` opens on any server. It has private talk only for a player's token.
      responses:
        "200":
          description: The record.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/GameRecord" }
          links:
            review: { operationId: reviewRecord, requestBody: $response.body }
        "401": { $ref: "#/components/responses/Unauthorized" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "404": { $ref: "#/components/responses/NotFound" }
        "409": { $ref: "#/components/responses/Conflict" }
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
        It needs no token. With one, the seat counts as present, and a `talk` event between two people has its `text`. A comment comes every 15 seconds, and `finished` is the last event unless `follow` is true.
        If the store loses moves, the stream ends, and starting after a version that the game has not reached gets `version_ahead`: read the view again.
      parameters:
        - $ref: "#/components/parameters/Follow"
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
        "409": { $ref: "#/components/responses/Conflict" }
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
  /v1/reviews:
    post:
      operationId: reviewRecord
      tags: [analysis]
      summary: Review a saved game
      security: []
      description: Replays a record of up to 1 MiB through the rules, and stores nothing. One that breaks them, is unfinished or has a newer version gets `invalid_record`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/GameRecord" }
            examples:
              shortest:
                value:
                  format: periscope-game
                  version: 1
                  id: 0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690
                  game: battleship
                  params: { width: 5, height: 5, ships: [2], touching: true, shoot_again: true }
                  seats: [human, solver]
                  locale: en
                  seed: "7"
                  winner: 1
                  end_reason: fleet_destroyed
                  events:
                    - { do: ready }
                    - { do: place, by: 1, ships: [[0, 0, 2, 1]] }
                    - { do: place, by: 2, ships: [[2, 2, 1, 2]] }
                    - { do: shoot, by: 1, at: [2, 2], hit: true }
                    - { do: shoot, by: 1, at: [2, 3], hit: true }
                    - { do: finish }
      responses:
        "200":
          description: A spectator's view of the game, and its review.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ReviewedGame" }
        "400": { $ref: "#/components/responses/Malformed" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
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
      description: Needs no game. If no layout fits, the code is `inconsistent_board`; if the search found none and cannot rule one out, `too_complex`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Position" }
            examples:
              submarine: { value: { game: submarine, board: ["XXo....", "X......", "o......", ".......", ".......", ".......", "......."] } }
              battleship: { value: { game: battleship, ships: [3, 2], afloat: [3], board: ["##X..", ".....", ".....", ".....", "....."] } }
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
  /v1/hint:
    post:
      operationId: getHint
      tags: [analysis]
      summary: Get the next step in Identifier, with its reason
      security: []
      description: Needs no game. It returns the conclusion with the shortest argument, and argues only from the board and from marks that it can prove right. If no layout fits the board, the code is `inconsistent_board`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/MarkedPosition" }
            example: { game: identifier, config: "2*3", board: ["Xo..", "....", "....", "...."], marks: ["....", "....", "....", "...o"] }
      responses:
        "200":
          description: The hint.
          content: { application/json: { schema: { $ref: "#/components/schemas/Hint" } } }
        "400": { $ref: "#/components/responses/Malformed" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "413": { $ref: "#/components/responses/TooLarge" }
        "422": { $ref: "#/components/responses/Unprocessable" }
        "429": { $ref: "#/components/responses/RateLimited" }
        "500": { $ref: "#/components/responses/Internal" }
        "503": { $ref: "#/components/responses/Unavailable" }
  /v1/lobby:
    get:
      operationId: getLobby
      tags: [games]
      summary: See who is looking for a stranger
      description: Send the token of your own waiting game to leave it out.
      responses:
        "200":
          description: Up to 50 waiting games, oldest first.
          content: { application/json: { schema: { $ref: "#/components/schemas/Lobby" } } }
        "403": { $ref: "#/components/responses/Forbidden" }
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
      summary: List a game's presets
      security: []
      parameters:
        - name: game
          in: query
          description: The default is `identifier`. Submarine has none.
          schema: { $ref: "#/components/schemas/GameName" }
      responses:
        "200":
          description: The presets. Each is a valid body for creating a game.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PresetList" }
        "400": { $ref: "#/components/responses/Malformed" }
        "403": { $ref: "#/components/responses/Forbidden" }
        "422": { $ref: "#/components/responses/Unprocessable" }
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
          description: From the answer to `initialize`. With it, a call that names no game acts on the session's only unfinished game, or its only series.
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
      description: Needs the API key on a server that has one.
      responses:
        "200":
          description: Metrics in the Prometheus text format.
          content: { text/plain: { schema: { type: string } } }
        "401": { $ref: "#/components/responses/Unauthorized" }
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
    apiKey: { type: apiKey, in: header, name: X-API-Key, description: "If the operator has set one, it is needed to create games and read metrics. Listing games and sending a `ref` always need it." }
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
    Follow:
      name: follow
      in: query
      description: True goes on waiting after `finished`, for talk and rematches.
      schema: { type: boolean, default: false }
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
      description: "`wrong_phase`, `not_your_turn`, `already_attacked`, `already_guessed`, `seat_taken` or `version_ahead`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    TooLarge:
      description: "`body_too_large`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    Unprocessable:
      description: "`out_of_bounds`, `invalid_placement`, `invalid_guess`, `invalid_parameters`, `unknown_opponent`, `llm_not_configured`, `inconsistent_board`, `too_complex`, `idempotency_key_reused` or `invalid_record`."
      content: { application/problem+json: { schema: { $ref: "#/components/schemas/Problem" } } }
    RateLimited:
      description: "`rate_limited`: too many requests, new or unfinished games, open streams or model tokens for this client."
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
    GameName: { type: string, enum: [submarine, identifier, battleship] }
    Locale: { type: string, enum: [en, ja], description: "The language of prompts, talk and explanations." }
    Mode:
      type: string
      enum: [duel, single, puzzle]
      description: In `single` Player 1 seeks a random fleet, and nobody shoots back. `puzzle` is Identifier's. A view of a Submarine or Battleship duel has no `mode`.
    Fleet: { type: string, enum: [unknown, random, standard] }
    Symmetry: { type: string, enum: [all, rotate, mirror, none] }
    Difficulty:
      type: string
      enum: [easy, medium, hard]
      description: The reasoning that an Identifier puzzle needs. Without it a puzzle has as few clues as possible, and may need a search.
    Phase: { type: string, enum: [preparing, placementP1, placementP2, battle, disclosure, finished] }
    Result: { type: string, enum: [hit, miss] }
    Piece: { type: string, enum: ["1x1", "2x1", "3x1", "4x1", "5x1", "6x1", "7x1", "2x2"] }
    Orientation: { type: string, enum: [H, V], description: Across or down. Required unless the ship is square. }
    Lengths: { type: array, maxItems: 12, items: { type: integer, minimum: 1, maximum: 7 }, description: Battleship ships by their lengths. }
    Name: { type: string, maxLength: 40, description: "What a person is called. Show it as text, never as markup." }
    Ref:
      type: string
      minLength: 1
      maxLength: 200
      description: |
        Up to 200 bytes that name an account on your site. Sending one needs the API key, and only its seat and the key can read it.
        It follows the seat through rematches, two equal refs are never matched as strangers, and a request with the key is limited as its ref.
    EndReason:
      type: string
      enum: [fleet_destroyed, resignation, identified, draw, wrong_guess, inconsistent, too_complex, timeout, aborted, abandoned]
      description: "`aborted` has no winner, as the clock of two people ran out before both had placed. `abandoned` follows a claim. `too_complex` ends a game that could not be made after it came back as `preparing`."
    Basis:
      type: string
      enum: [memory, habit]
      description: |
        Present on a shot that `master` made from `memory` of its opponent's earlier fleets, or for a `habit` of hiding that it expects of a person.
        It follows from the shots so far and the fleets that earlier games revealed, so it tells nothing of a hidden ship.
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
      description: Rows, top first. `.` is empty or unknown, `X` a hit, `o` a miss, and `S` or `#` a ship. On the other's board in Battleship, `#` is a sunk ship.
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
      description: |
        Every game takes `mode`. Identifier takes `width`, `height`, `fleet`, `symmetry` and `config`; their defaults are the first preset of the mode.
        Battleship takes `width` and `height` (5 to 15), `ships`, `touching` and `shoot_again`; their defaults are the classic game.
      type: object
      additionalProperties: false
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        opponent: { type: string, description: "Player 2: a name from `/v1/opponents`, or `anyone`. The default is `solver`.", examples: [solver, master, llm, "llm:local", human, anyone] }
        name: { $ref: "#/components/schemas/Name" }
        ref: { $ref: "#/components/schemas/Ref" }
        move_seconds:
          type: integer
          minimum: 1
          maximum: 1209600
          description: A person's time for a move, up to 14 days; five times as long to place or disclose. It runs once both seats are filled. Running out counts as resigning.
        player1: { type: string, description: "A computer player for Player 1's seat. The default is `human`: the creator." }
        locale: { $ref: "#/components/schemas/Locale" }
        talk: { type: boolean, description: "False silences computer players, and makes no model calls for talk." }
        public_talk: { type: boolean, description: "True lets spectators read what two people say." }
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
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        config: { type: string, description: Groups as copies*size., examples: ["2*6,3*4"] }
        ships: { $ref: "#/components/schemas/Lengths" }
        touching: { type: boolean, description: "With false, no two ships meet, even at a corner." }
        shoot_again: { type: boolean, description: "With true, a hit earns another shot." }
    Invitation:
      type: object
      additionalProperties: false
      required: [invite]
      properties:
        invite: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        ref: { $ref: "#/components/schemas/Ref" }
    LocaleChoice:
      type: object
      additionalProperties: false
      required: [locale]
      properties:
        locale: { $ref: "#/components/schemas/Locale" }
    ExplanationRequest:
      type: object
      additionalProperties: false
      maxProperties: 1
      properties:
        player: { type: integer, minimum: 1, maximum: 2, description: Asks about this player's last shot. }
        shot: { type: integer, minimum: 1, description: "Asks about this shot, counting `shots` from 1." }
    SunkShip:
      description: In Battleship, the ship that a shot sank.
      type: object
      additionalProperties: false
      required: [piece, x, "y", o]
      properties:
        piece: { $ref: "#/components/schemas/Piece" }
        x: { type: integer }
        "y": { type: integer }
        o: { $ref: "#/components/schemas/Orientation" }
    Ship:
      description: A ship, by its top-left cell.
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
        placements: { type: array, maxItems: 50, items: { $ref: "#/components/schemas/Ship" }, description: One for each of the view's `pieces`. }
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
      description: The parameters are those of a new game, with `shapes` for Identifier and `afloat` for Battleship. `width` and `height` default to the board's.
      type: object
      additionalProperties: false
      required: [board]
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        board: { $ref: "#/components/schemas/BoardInput" }
        exact: { type: boolean, description: True asks for the full count even where that takes seconds. }
        shot: { $ref: "#/components/schemas/Cell", description: "An open cell to grade, as a review would." }
        mode: { $ref: "#/components/schemas/Mode" }
        width: { type: integer, minimum: 3, maximum: 15 }
        height: { type: integer, minimum: 3, maximum: 15 }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        config: { type: string }
        shapes: { type: array, items: { $ref: "#/components/schemas/BoardInput" }, description: One for each group of a `random` fleet. }
        ships: { $ref: "#/components/schemas/Lengths" }
        touching: { type: boolean, description: "With false, no two ships meet, even at a corner." }
        shoot_again: { type: boolean, description: "With true, a hit earns another shot." }
        afloat: { $ref: "#/components/schemas/Lengths", description: "The lengths not yet sunk. Draw sunk ships as `#`." }
    MarkedPosition:
      description: An Identifier `Position`, and the player's notes.
      type: object
      additionalProperties: false
      required: [game, board]
      properties:
        game: { type: string, enum: [identifier] }
        board: { $ref: "#/components/schemas/BoardInput" }
        marks: { $ref: "#/components/schemas/BoardInput", description: "`#` for a ship and `o` for an empty cell. They may be wrong. A mark on an answered cell is ignored." }
        mode: { $ref: "#/components/schemas/Mode" }
        width: { type: integer, minimum: 3, maximum: 15 }
        height: { type: integer, minimum: 3, maximum: 15 }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        config: { type: string }
        shapes: { type: array, items: { $ref: "#/components/schemas/BoardInput" }, description: One for each group of a `random` fleet. }
    Player:
      type: object
      additionalProperties: false
      required: [player, kind]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        kind: { type: string, description: "`human`, `llm`, or a built-in player's name." }
        name: { type: string, description: "The name that a person gave, or a named model's full name, such as `llm:local`. Show it as text." }
        ref: { $ref: "#/components/schemas/Ref" }
        model: { type: string, description: "A model's own name, such as `llama-3.3-70b`." }
        assistant: { type: boolean, description: Present on a `human` seat that a chat assistant plays over MCP. }
        vacant: { type: boolean, description: Present until someone takes the seat. }
        placed: { type: boolean, description: "Between two people, present once this one has placed." }
        last_seen: { type: string, format: date-time, description: "When this person last joined, made a request or held a stream with their token, to within a few seconds. It does not change `version`." }
        placement_source: { type: string, description: "Who chose a computer seat's fleet: its kind, or `fallback`." }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        commitment:
          type: string
          pattern: "^[0-9a-f]{64}$"
          description: |
            For a computer seat that has placed, the SHA-256 of these lines joined by newlines: its salt, and its rows (`S` and `.`).
            In Battleship a line follows for each of its revealed `ships`, in order, such as `5x1 2 0 H` (piece, x, y and o).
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
        sunk: { $ref: "#/components/schemas/SunkShip" }
        source: { type: string, description: "Who chose a computer seat's shot: its kind, or `fallback`." }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        basis: { $ref: "#/components/schemas/Basis" }
    Message:
      type: object
      additionalProperties: false
      required: [player, after_shot, text]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        after_shot: { type: integer, description: "The shot that it follows, counting `shots` from 1." }
        text: { type: string, description: "A model's or a person's words. Show them as text, never as markup." }
    Rematch:
      type: object
      additionalProperties: false
      required: [asked_by, id]
      properties:
        asked_by: { type: array, items: { type: integer, minimum: 1, maximum: 2 } }
        id: { type: [string, "null"], format: uuid, description: "The new game, once there is one." }
    Lobby:
      type: object
      additionalProperties: false
      required: [waiting]
      properties:
        waiting:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [name, create]
            properties:
              name: { type: string, description: "Empty if they gave none. Show it as text." }
              create: { $ref: "#/components/schemas/NewGame", description: "A body for `POST /v1/games` that asks for the same game." }
    Series:
      description: The score of a chain of rematches. It counts this game once that is decided.
      type: object
      additionalProperties: false
      required: [game, wins, previous]
      properties:
        game: { type: integer, description: "This game's number: 2 for the first rematch." }
        wins: { type: array, minItems: 2, maxItems: 2, items: { type: integer }, description: "Of whoever is Player 1 in this game, then of Player 2." }
        previous: { type: string, format: uuid, description: The game before. }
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
      description: A game as one seat, or a spectator, may see it. The fields from `fleet` to `guesses` are Identifier's, and those from `ships` to `shoot_again` Battleship's.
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
        opponent_board: { description: "Your hits and misses, and a puzzle's clues, which spectators see too.", oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
        shots: { type: array, items: { $ref: "#/components/schemas/Shot" } }
        messages: { type: array, items: { $ref: "#/components/schemas/Message" } }
        winner: { type: [integer, "null"], minimum: 1, maximum: 2, description: "Null if undecided, or if there is none." }
        end_reason: { oneOf: [{ $ref: "#/components/schemas/EndReason" }, { type: "null" }] }
        end_detail: { type: string, description: Says why a game ended as `inconsistent` or `too_complex`. }
        revealed: { oneOf: [{ $ref: "#/components/schemas/Revealed" }, { type: "null" }] }
        seeded: { type: boolean, description: Whether the creator chose the seed. }
        move_seconds: { type: integer, description: Present in a game with a clock. }
        now: { type: string, format: date-time, description: "The server's time, to count down by. It does not change `version`." }
        claimable_at: { type: string, format: date-time, description: "When you may claim the game, unless the other person is seen first." }
        private_talk: { type: boolean, description: "Present if spectators get no `messages`." }
        deadline: { type: string, format: date-time, description: "While a clock runs, when `current_player` is out of time." }
        explanations: { type: array, items: { $ref: "#/components/schemas/Explanation" }, description: "Those given so far, if any." }
        rematch: { $ref: "#/components/schemas/Rematch", description: "Present while one is on offer, and once it has begun." }
        series: { $ref: "#/components/schemas/Series", description: Present in a rematch. }
        mode: { $ref: "#/components/schemas/Mode" }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        config: { type: string }
        shapes: { type: [array, "null"], items: { $ref: "#/components/schemas/Board" }, description: "One for each group of `config`, or null if unknown." }
        queries: { type: array, minItems: 2, maxItems: 2, items: { type: integer }, description: "Player 1's count, then Player 2's." }
        goal: { type: [integer, "null"], description: "In single mode, the solver's count on this board plus 2." }
        pending_query: { description: The cell that a secret board's owner must answer., oneOf: [{ $ref: "#/components/schemas/Cell" }, { type: "null" }] }
        guesses: { type: array, items: { $ref: "#/components/schemas/MadeGuess" }, description: Spectators see none until the game is finished. }
        ships: { $ref: "#/components/schemas/Lengths" }
        touching: { type: boolean, description: "With false, no two ships meet, even at a corner." }
        shoot_again: { type: boolean, description: "With true, a hit earns another shot." }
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
        sunk: { $ref: "#/components/schemas/SunkShip" }
        reply: { description: "The computer's answering shot, or the first of them.", oneOf: [{ $ref: "#/components/schemas/Shot" }, { type: "null" }] }
        replies: { type: array, items: { $ref: "#/components/schemas/Shot" }, description: "In Battleship, all of the computer's answering shots so far." }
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
        source: { type: string, description: "Who wrote it: the player's kind, or `fallback`." }
        player: { type: integer, minimum: 1, maximum: 2 }
        shot: { type: integer, description: "The shot that it explains, counting `shots` from 1." }
        locale: { $ref: "#/components/schemas/Locale" }
    Event:
      description: The data of one server-sent event. Beside the first four fields, it has those that concern its type.
      type: object
      additionalProperties: false
      required: [type, version, phase, current_player]
      properties:
        type:
          type: string
          enum: [ready, joined, placed, shot, answer, talk, guess, stopped, finished, explanation, locale, rematch, rematch_cancelled, extended]
          description: "`answer` without a cell is a disclosure. `stopped` is an Identifier player leaving off while the game goes on. An `explanation` is of the shot `after_shot`. `rematch_cancelled` has no `player` if the offer lapsed. `extended` moves the `deadline` by the length of an outage."
        version: { type: integer }
        at: { type: string, format: date-time, description: When it happened. Absent from events stored in record format 1. }
        phase: { $ref: "#/components/schemas/Phase" }
        current_player: { type: [integer, "null"], minimum: 1, maximum: 2 }
        player: { type: integer, minimum: 1, maximum: 2 }
        x: { type: integer }
        "y": { type: integer }
        result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        sunk: { $ref: "#/components/schemas/SunkShip" }
        source: { type: string }
        placement_source: { type: string }
        name: { $ref: "#/components/schemas/Name" }
        locale: { $ref: "#/components/schemas/Locale" }
        rematch: { $ref: "#/components/schemas/Rematch" }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        basis: { $ref: "#/components/schemas/Basis" }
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
        layouts: { type: number, description: "How many layouts fit: an estimate unless `exact`, and rounded above 2^53. Battleship's ships of one length are interchangeable." }
        exact: { type: boolean }
        probabilities: { $ref: "#/components/schemas/Probabilities" }
        best: { type: array, items: { $ref: "#/components/schemas/Cell" }, description: "The open cells that tie for best: the likeliest, or in Identifier those nearest one half." }
        solution: { description: "The board, if it is proved that no other fits.", oneOf: [{ $ref: "#/components/schemas/Board" }, { type: "null" }] }
        shot: { $ref: "#/components/schemas/Choice" }
    Choice:
      description: The grade of a cell, whatever its result. The fields are as in `GradedShot`.
      type: object
      additionalProperties: false
      required: [grade, recommended, chance, best_chance, regret, stake, skill]
      properties:
        grade: { $ref: "#/components/schemas/Grade" }
        cost: { type: number, minimum: 0, maximum: 1 }
        reason: { $ref: "#/components/schemas/Reason" }
        recommended: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        chance: { type: number }
        best_chance: { type: number }
        regret: { type: number }
        stake: { type: number }
        skill: { type: [number, "null"] }
    Reason:
      type: string
      enum: [no_ship_fits, off_line, unfinished_hit, spent_hit, off_pattern, less_likely, rules_out_less]
      description: |
        Why a shot of Submarine or Battleship was not `best`. It is the first of these that applies.

        - `no_ship_fits`: no ship afloat can cover the cell.
        - `off_line`: it is beside a line of hits, which a recommended cell extends.
        - `unfinished_hit`: a recommended cell is beside a hit, and this one is not.
        - `spent_hit`: it is beside a hit whose ship is sunk, or probably complete.
        - `off_pattern`: it leaves the search pattern that the earlier shots set up.
        - `less_likely`: fewer layouts put a ship there.
        - `rules_out_less`: a hit is about as likely, but a miss leaves more to search.
    Hint:
      type: object
      additionalProperties: false
      required: [reason, cells, from, places, models]
      properties:
        reason:
          type: string
          enum: [apart, exit, no_room, grow, cover, area, needed, blocks, search, mistake, query, solved]
          description: |
            A place is a position for a missing ship that lies on no empty cell, and touches no ship cell that it leaves uncovered.
            In `grow`, `cover` and `area` a ship lies at one of `places`, which all cover `cells` (`mark` is `ship`) or all touch them (`empty`).

            - `apart`: `from` is a finished ship, and `cells` touch it.
            - `exit`: `from` must grow, and has one open neighbour.
            - `no_room`: no place covers `cells`.
            - `grow`: `places` are all those through `from`.
            - `cover`: `places` are all those of `group`.
            - `area`: the group's other places cannot hold its `missing` ships.
            - `needed`: `places` are the group's that avoid the cell, and cannot hold its `missing` ships.
            - `blocks`: `places` are all those over the cell, and each leaves no room for the other ships.
            - `search`: there is no short argument, but every board that fits has this ship cell.
            - `mistake`: `cells` are marks that no board that fits agrees with.
            - `query`: no argument is left, and this cell's answer tells the most.
            - `solved`: the marks complete the only board that fits.
        cells: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        mark: { type: string, enum: [ship, empty], description: "What `cells` are, if the hint proves it." }
        from: { type: array, items: { $ref: "#/components/schemas/Cell" } }
        places: { type: array, maxItems: 40, items: { type: array, items: { $ref: "#/components/schemas/Cell" } } }
        models: { type: array, items: { $ref: "#/components/schemas/Cell" }, description: Finished ships that give the shapes of their missing copies. }
        group: { type: integer, description: "An index into `config`. Groups of one size count as their first, unless they have different given shapes." }
        missing: { type: integer, description: "The group's ships that are not finished." }
        fitting:
          description: The only shapes of which all of a group's copies fit. The argument considers no others.
          type: object
          additionalProperties: false
          required: [group, shapes]
          properties:
            group: { type: integer }
            shapes: { type: array, maxItems: 6, items: { $ref: "#/components/schemas/Board" } }
        chance: { type: number, description: "A `query`'s chance of a hit." }
    GradedShot:
      description: A shot, and the posterior just before it. Identifier has no `cost`, `reason`, `foresight` or `win_chance`.
      type: object
      additionalProperties: false
      required: [player, x, "y", result, chance, best_chance, regret, best, layouts, exact, probabilities]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        x: { type: integer }
        "y": { type: integer }
        result: { oneOf: [{ $ref: "#/components/schemas/Result" }, { type: "null" }] }
        sunk: { $ref: "#/components/schemas/SunkShip" }
        source: { type: string }
        fallback_reason: { $ref: "#/components/schemas/FallbackReason" }
        basis: { $ref: "#/components/schemas/Basis" }
        number: { type: integer, description: "Its place in the view's `shots`, from 1." }
        grade: { $ref: "#/components/schemas/Grade" }
        cost: { type: number, minimum: 0, maximum: 1, description: "The shots that the choice lost, on average, against best known play." }
        reason: { $ref: "#/components/schemas/Reason" }
        recommended: { type: array, items: { $ref: "#/components/schemas/Cell" }, description: The cells that best known play would choose. }
        foresight: { type: number, description: "On a move made from memory or for a habit, the shots that it saved, in place of `cost` and `luck`. Otherwise 0." }
        win_chance: { type: number, minimum: 0, maximum: 1, description: "In a duel, the shooter's chance to win after this shot, if both sides go on with best known play against uniform fleets." }
        stake: { type: number, description: "A best cell's worth less the mean worth of the open cells, in the units of `regret`." }
        skill: { type: [number, "null"], description: "100 for a best cell and 0 for an average one; a worse one is negative. Null if nothing was at stake." }
        luck: { type: number, description: "The shots that chance saved here, or below zero cost. In Identifier, bits: about one query each." }
        chance: { type: number, description: The chosen cell's chance of a hit. }
        best_chance: { type: number, description: A best cell's chance of a hit. }
        regret: { type: number, description: "What the choice gave up: chance, or in Identifier bits. It measures distance from greedy play, which is near optimal but not optimal." }
        best: { type: array, items: { $ref: "#/components/schemas/Cell" }, description: "As in an analysis. `best_chance`, `regret`, `stake` and `skill` compare with these." }
        layouts: { type: number, description: "As in an analysis. 0 is no count: the search found no layout in its budget." }
        exact: { type: boolean }
        probabilities: { $ref: "#/components/schemas/Probabilities" }
    Grade:
      type: string
      enum: [best, good, inaccurate, blunder]
      description: "`best` has a `cost` below 0.02, `good` below 0.25 and `inaccurate` below 0.6. In Identifier `best` has no `regret`, `good` less than 0.1 bits and `inaccurate` less than 0.4."
    PlayerGrade:
      description: "`accuracy` and `grades` leave out the shots that the solver took in this player's place; the other figures count them. Except in Identifier, `par + cost - luck - foresight = shots + needed`."
      type: object
      additionalProperties: false
      required: [player, shots, hits, best_moves, regret]
      properties:
        player: { type: integer, minimum: 1, maximum: 2 }
        shots: { type: integer }
        hits: { type: integer }
        best_moves: { type: integer }
        regret: { type: number }
        fallbacks: { type: integer, description: How many of `shots` the solver took. }
        accuracy: { type: [number, "null"], minimum: 0, maximum: 100, description: "100 if its choices lost nothing, and 0 if they lost as much as random cells would have, or more. Null if nothing was at stake." }
        expected_hits: { type: number, description: The sum of its shots' `chance`. }
        luck: { type: number, description: The sum of its shots' `luck`. }
        cost: { type: number, description: The sum of its shots' `cost`. }
        foresight: { type: number, description: The sum of its shots' `foresight`. }
        needed: { type: number, description: "The shots that best known play would still have needed, on average, when the game ended. 0 if the whole fleet was sunk." }
        grades:
          type: object
          additionalProperties: false
          required: [best, good, inaccurate, blunder]
          properties: { best: { type: integer }, good: { type: integer }, inaccurate: { type: integer }, blunder: { type: integer } }
    ReviewedGame:
      type: object
      additionalProperties: false
      required: [game, review]
      properties:
        game: { $ref: "#/components/schemas/Game" }
        review: { $ref: "#/components/schemas/Review" }
    GameRecord:
      description: |
        A finished game, to be kept as it is. Later releases open every earlier `version`. It may have up to 1 MiB and 4,000 events, in UTF-8 or UTF-16.

        - `id`, `game`, `params`, `seats`, `profiles`, `locale`, `seed`, `move_seconds` and `series` say how the game was made.
        - `winner` and `end_reason` are the result, which must follow from the events.
        - Each of `events` has `do` (such as `place`, `shoot`, `talk` or `resign`), `by`, and `time` in Unix milliseconds. A placement has `ships`, each `[x,y,width,height]`, or `board`. A shot has `at`, as `[x,y]`, and `hit`.
      type: object
      required: [format, version, id, game, events]
      properties:
        format: { type: string, const: periscope-game }
        version: { type: integer, minimum: 1 }
        id: { type: string, format: uuid }
        game: { $ref: "#/components/schemas/GameName" }
        events: { type: array, items: { type: object } }
    Review:
      type: object
      additionalProperties: false
      required: [id, game, players, shots]
      properties:
        id: { type: string, format: uuid }
        game: { $ref: "#/components/schemas/GameName" }
        par: { type: number, description: "The shots that best known play needs on average, from the empty board. Absent in Identifier." }
        players: { type: array, items: { $ref: "#/components/schemas/PlayerGrade" } }
        shots: { type: array, items: { $ref: "#/components/schemas/GradedShot" }, description: "In the order played. A move is left out if no board fitted the answers before it, or the search for one gave up." }
    Opponent:
      type: object
      additionalProperties: false
      required: [name, kind, games, description]
      properties:
        name: { type: string }
        kind: { type: string }
        games: { type: array, items: { $ref: "#/components/schemas/GameName" } }
        description: { type: string }
        model: { type: string, description: A model's own name. }
    GameList:
      type: object
      additionalProperties: false
      required: [games, next]
      properties:
        games: { type: array, items: { $ref: "#/components/schemas/ListedGame" } }
        next: { type: [string, "null"], description: "Send it as `after` for the next page, even if this one is short. Null after the last." }
    ListedGame:
      type: object
      description: These fields are as in the view. The players have no `last_seen`.
      additionalProperties: false
      required: [id, game, version, phase, current_player, winner, end_reason, players]
      properties:
        id: { type: string, format: uuid }
        game: { $ref: "#/components/schemas/GameName" }
        version: { type: integer }
        phase: { $ref: "#/components/schemas/Phase" }
        current_player: { type: [integer, "null"], minimum: 1, maximum: 2 }
        deadline: { type: string, format: date-time }
        winner: { type: [integer, "null"], minimum: 1, maximum: 2 }
        end_reason: { oneOf: [{ $ref: "#/components/schemas/EndReason" }, { type: "null" }] }
        players: { type: array, minItems: 2, maxItems: 2, items: { $ref: "#/components/schemas/Player" } }
    OpponentList:
      type: object
      additionalProperties: false
      required: [opponents]
      properties:
        opponents: { type: array, items: { $ref: "#/components/schemas/Opponent" } }
    Preset:
      description: Identifier's have the fields from `mode` to `config`, with `difficulty` only in a graded puzzle. Battleship's come in the order classic, sea battle, quick.
      type: object
      additionalProperties: false
      required: [game, width, height]
      properties:
        game: { $ref: "#/components/schemas/GameName" }
        mode: { $ref: "#/components/schemas/Mode" }
        width: { type: integer }
        height: { type: integer }
        fleet: { $ref: "#/components/schemas/Fleet" }
        symmetry: { $ref: "#/components/schemas/Symmetry" }
        difficulty: { $ref: "#/components/schemas/Difficulty" }
        config: { type: string }
        ships: { $ref: "#/components/schemas/Lengths" }
        touching: { type: boolean, description: "With false, no two ships meet, even at a corner." }
        shoot_again: { type: boolean, description: "With true, a hit earns another shot." }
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
        code:
          type: string
          description: |
            The kind of fault, for a client that writes its own message.

            - In a fleet of ships: `unknown_piece`, `no_orientation`, `off_board`, `overlap`, `touching`, `piece_count`, `cell_count`, `no_split`, `ambiguous`, `no_secret`.
            - In an Identifier board: `off_board`, `touching`, `shape_size`, `shape_count`, `wrong_shape`, `too_many_copies`, `copies_differ`, `groups_alike`.
            - In Battleship's parameters: `side`, `ship_count`, `ship_length`, `ship_too_long`, `fleet_too_large`, `no_fit`.
            - In a message or an explanation: `talk_limit`.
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
             inconsistent_board, too_complex, idempotency_key_reused, rate_limited, internal_error, at_capacity, store_unavailable,
             invalid_record, version_ahead, cannot_claim]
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
