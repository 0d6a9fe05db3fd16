openapi: 3.1.0
info:
  title: Khagan Board and Bot API
  version: "1"
  license: { name: GPL-3.0-or-later, identifier: GPL-3.0-or-later }
  description: |
    Play at a Khagan site from a program. Routes and fields are those of lichess's Board and Bot
    API, and the ones marked *Added* are Khagan's own. Later releases may add fields and line types.

    Parameters may be sent in the query, as a form or as JSON. A stream is one JSON object a line,
    with an empty line after each 5 seconds of silence. Times are milliseconds unless they say
    otherwise, and dates count from 1970.
servers: [{ url: / }]
security: [{ token: [] }]

paths:
  /api/openapi.yaml:
    get:
      summary: This description
      security: []
      responses:
        "200": { description: The description, content: { application/yaml: {} } }
  /api/account:
    get:
      summary: Your account
      responses:
        "200": { $ref: "#/components/responses/User" }
        default: { $ref: "#/components/responses/Refused" }
  /api/account/playing:
    get:
      summary: Your games in progress, the most urgent first
      parameters: [{ name: nb, in: query, schema: { type: integer, default: 9, maximum: 50 } }]
      responses:
        "200":
          description: The games
          content:
            application/json:
              schema:
                required: [nowPlaying, nbMyTurn]
                properties:
                  nowPlaying: { type: array, items: { $ref: "#/components/schemas/GameInfo" } }
                  nbMyTurn: { type: integer }
        default: { $ref: "#/components/responses/Refused" }
  /api/bot/account/upgrade:
    post:
      summary: Make your account a bot, for good
      description: It must have no games and no open tables. A bot's games are never rated.
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Refused" }
  /api/bot/online:
    get:
      summary: The bots that have a stream open
      security: []
      parameters: [{ name: nb, in: query, schema: { type: integer, default: 100, maximum: 512 } }]
      responses:
        "200":
          description: A line for each
          content: { application/x-ndjson: { schema: { $ref: "#/components/schemas/User" } } }
        default: { $ref: "#/components/responses/Refused" }
  /api/token/test:
    post:
      summary: Say whose tokens these are
      security: []
      requestBody:
        description: Up to 1,000 tokens, with commas between them
        content: { text/plain: { schema: { type: string } } }
      responses:
        "200":
          description: Each token's owner, or null. Every token has all the scopes.
          content:
            application/json:
              schema:
                additionalProperties:
                  type: [object, "null"]
                  required: [userId, scopes, expires]
                  properties:
                    userId: { type: string }
                    scopes: { type: string }
                    expires: { type: "null" }
        default: { $ref: "#/components/responses/Refused" }
  /api/user/{name}:
    parameters: [{ $ref: "#/components/parameters/Name" }]
    get:
      summary: Anyone's account
      security: []
      responses:
        "200": { $ref: "#/components/responses/User" }
        default: { $ref: "#/components/responses/Refused" }
  /api/users/status:
    get:
      summary: Who is online and who is playing
      security: []
      parameters:
        - name: ids
          in: query
          required: true
          description: Up to 100 names, with commas between them
          schema: { type: string }
        - { name: withGameIds, in: query, schema: { type: boolean } }
      responses:
        "200":
          description: An entry for each name that someone has
          content:
            application/json:
              schema:
                type: array
                items:
                  required: [id, name]
                  properties:
                    id: { type: string }
                    name: { type: string }
                    title: { const: BOT }
                    online: { type: boolean }
                    playing: { type: boolean }
                    playingId: { type: string }
        default: { $ref: "#/components/responses/Refused" }
  /api/stream/event:
    get:
      summary: Stream your challenges, and your games' starts and ends
      description: |
        It begins with the challenges that wait and the games that are on. While it is open you are
        online, and your timed challenges stay open. The offer of a rematch comes as a challenge.
      responses:
        "200":
          description: The stream
          content:
            application/x-ndjson:
              schema:
                oneOf:
                  - { $ref: "#/components/schemas/ChallengeEvent" }
                  - { $ref: "#/components/schemas/GameEvent" }
        default: { $ref: "#/components/responses/Refused" }
  /api/challenge:
    get:
      summary: Your challenges that wait for an answer
      responses:
        "200":
          description: Those to you and those from you
          content:
            application/json:
              schema:
                required: [in, out]
                properties:
                  in: { type: array, items: { $ref: "#/components/schemas/Challenge" } }
                  out: { type: array, items: { $ref: "#/components/schemas/Challenge" } }
        default: { $ref: "#/components/responses/Refused" }
  /api/challenge/ai:
    post:
      summary: Start a game against Zen
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              allOf:
                - { $ref: "#/components/schemas/Terms" }
                - { $ref: "#/components/schemas/ChallengeClock" }
              required: [level]
              properties:
                level:
                  description: 1 to 4 are Calm, and 5 to 8 are Master
                  type: integer
                  minimum: 1
                  maximum: 8
      responses:
        "201":
          description: The game
          content: { application/json: { schema: { $ref: "#/components/schemas/NewGame" } } }
        default: { $ref: "#/components/responses/Refused" }
  /api/challenge/{name}:
    parameters: [{ $ref: "#/components/parameters/Name" }]
    post:
      summary: Challenge someone
      description: The game will have the challenge's id.
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              allOf:
                - { $ref: "#/components/schemas/Terms" }
                - { $ref: "#/components/schemas/ChallengeClock" }
              properties:
                keepAliveStream:
                  description: Stream the challenge and then its fate. Closing the stream cancels it.
                  type: boolean
      responses:
        "200":
          description: The challenge
          content:
            application/json: { schema: { $ref: "#/components/schemas/Challenge" } }
            application/x-ndjson:
              schema:
                oneOf:
                  - { $ref: "#/components/schemas/Challenge" }
                  - required: [done]
                    properties: { done: { enum: [accepted, declined, canceled] } }
        default: { $ref: "#/components/responses/Refused" }
  /api/challenge/{id}/accept:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      summary: Accept a challenge, or take the free seat at any open table
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Refused" }
  /api/challenge/{id}/decline:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      summary: Decline a challenge
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              properties:
                reason:
                  enum: [generic, later, tooFast, tooSlow, timeControl, rated, casual, standard,
                    variant, noBot, onlyBot]
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Refused" }
  /api/challenge/{id}/cancel:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    post:
      summary: Cancel your challenge, or abort its game before both have moved
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Refused" }
  /api/board/seek:
    post:
      summary: Take a seat at an open table on these terms, or else open one in the lobby
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              allOf: [{ $ref: "#/components/schemas/Terms" }]
              properties:
                time: { type: number, minimum: 0, maximum: 180, description: Minutes }
                increment: { type: integer, minimum: 0, maximum: 180, description: Seconds }
      responses:
        "200":
          description: |
            For a timed game, empty lines until it starts; closing the stream withdraws the seek.
            For an untimed one, the id of the table.
          content:
            application/x-ndjson: { schema: { type: string, const: "" } }
            application/json: { schema: { required: [id], properties: { id: { type: string } } } }
        default: { $ref: "#/components/responses/Refused" }
  /game/export/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    get:
      summary: A game as PGN, or as JSON if `Accept` asks for that
      security: []
      parameters:
        - { name: moves, in: query, schema: { type: boolean, default: true } }
        - { name: tags, in: query, schema: { type: boolean, default: true } }
        - { name: clocks, in: query, schema: { type: boolean, default: true } }
        - { name: pgnInJson, in: query, schema: { type: boolean, default: false } }
      responses:
        "200":
          description: The game so far
          content:
            application/x-chess-pgn: { schema: { type: string } }
            application/json: { schema: { $ref: "#/components/schemas/ExportedGame" } }
        default: { $ref: "#/components/responses/Refused" }

  # The same twice. Those under /api/bot are for bot accounts only.
  /api/board/game/stream/{id}: { $ref: "#/components/pathItems/Stream" }
  /api/board/game/{id}/move/{move}: { $ref: "#/components/pathItems/Move" }
  /api/board/game/{id}/abort: { $ref: "#/components/pathItems/Abort" }
  /api/board/game/{id}/resign: { $ref: "#/components/pathItems/Resign" }
  /api/board/game/{id}/claim-victory: { $ref: "#/components/pathItems/ClaimVictory" }
  /api/board/game/{id}/draw/{accept}: { $ref: "#/components/pathItems/Draw" }
  /api/board/game/{id}/takeback/{accept}: { $ref: "#/components/pathItems/TakeBack" }
  /api/board/game/{id}/chat: { $ref: "#/components/pathItems/Chat" }
  /api/board/game/{id}/army: { $ref: "#/components/pathItems/Army" }
  /api/board/game/{id}/supers: { $ref: "#/components/pathItems/Supers" }
  /api/bot/game/stream/{id}: { $ref: "#/components/pathItems/Stream" }
  /api/bot/game/{id}/move/{move}: { $ref: "#/components/pathItems/Move" }
  /api/bot/game/{id}/abort: { $ref: "#/components/pathItems/Abort" }
  /api/bot/game/{id}/resign: { $ref: "#/components/pathItems/Resign" }
  /api/bot/game/{id}/claim-victory: { $ref: "#/components/pathItems/ClaimVictory" }
  /api/bot/game/{id}/draw/{accept}: { $ref: "#/components/pathItems/Draw" }
  /api/bot/game/{id}/takeback/{accept}: { $ref: "#/components/pathItems/TakeBack" }
  /api/bot/game/{id}/chat: { $ref: "#/components/pathItems/Chat" }
  /api/bot/game/{id}/army: { $ref: "#/components/pathItems/Army" }
  /api/bot/game/{id}/supers: { $ref: "#/components/pathItems/Supers" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer }

  pathItems:
    Stream:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      get:
        summary: Stream a game of yours, until it ends
        description: |
          While it is open, you are connected to the game. It begins with `gameFull`, which waits
          until the draft is over if the game has one.
        parameters:
          - name: draft
            in: query
            description: |
              *Added.* Get a `draft` line for each stage of the draft. Without it, opening the
              stream says that you are ready with the army that you have.
            schema: { type: boolean }
        responses:
          "200":
            description: The stream
            content:
              application/x-ndjson:
                schema:
                  oneOf:
                    - { $ref: "#/components/schemas/GameFull" }
                    - { $ref: "#/components/schemas/GameState" }
                    - { $ref: "#/components/schemas/ChatLine" }
                    - { $ref: "#/components/schemas/OpponentGone" }
                    - { $ref: "#/components/schemas/Draft" }
          default: { $ref: "#/components/responses/Refused" }
    Move:
      parameters:
        - { $ref: "#/components/parameters/Id" }
        - name: move
          in: path
          required: true
          description: In UCI, as `legalMoves` has it, or in SAN
          schema: { type: string }
      post:
        summary: Make a move
        parameters:
          - name: offeringDraw
            in: query
            description: Offer a draw with the move, or agree to the opponent's offer in its place
            schema: { type: boolean }
          - { $ref: "#/components/parameters/After" }
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    Abort:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      post:
        summary: Call the game off, before both have moved
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    Resign:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      post:
        summary: Resign
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    ClaimVictory:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      post:
        summary: Win an untimed game whose opponent has not moved for 14 days
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    Draw:
      parameters:
        - { $ref: "#/components/parameters/Id" }
        - { $ref: "#/components/parameters/Accept" }
        - { $ref: "#/components/parameters/After" }
      post:
        summary: Offer, accept or decline a draw
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    TakeBack:
      parameters:
        - { $ref: "#/components/parameters/Id" }
        - { $ref: "#/components/parameters/Accept" }
        - { $ref: "#/components/parameters/After" }
      post:
        summary: Ask for, grant or refuse a take-back
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    Chat:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      get:
        summary: Read the players' chat
        responses:
          "200":
            description: Its lines
            content:
              application/json:
                schema:
                  type: array
                  items:
                    required: [user, text]
                    properties: { user: { type: string }, text: { type: string } }
          default: { $ref: "#/components/responses/Refused" }
      post:
        summary: Write to the opponent
        requestBody:
          content:
            application/x-www-form-urlencoded:
              schema:
                required: [text]
                properties:
                  room: { enum: [player, spectator] }
                  text: { type: string, maxLength: 300 }
        responses:
          "200":
            description: |
              `heard` (*added*) is false, and the line is dropped, in the spectators' room, against
              Zen, and while the chat is turned off.
            content:
              application/json:
                schema:
                  required: [ok, heard]
                  properties: { ok: { const: true }, heard: { type: boolean } }
          default: { $ref: "#/components/responses/Refused" }
    Army:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      post:
        summary: "*Added.* Choose your army, and say that you are ready"
        requestBody:
          description: |
            Squares and the letters on them. An empty letter is an empty square, and a square that
            is left out holds its default piece.
          content:
            application/json:
              schema: { type: object, additionalProperties: { type: string } }
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }
    Supers:
      parameters: [{ $ref: "#/components/parameters/Id" }]
      post:
        summary: "*Added.* Give out your Supers, and say that you are ready"
        requestBody:
          description: The squares of the pieces that get one
          content: { application/json: { schema: { $ref: "#/components/schemas/Texts" } } }
        responses:
          "200": { $ref: "#/components/responses/Done" }
          default: { $ref: "#/components/responses/Refused" }

  parameters:
    Id: { name: id, in: path, required: true, schema: { type: string } }
    Name: { name: name, in: path, required: true, schema: { type: string } }
    Accept: { name: accept, in: path, required: true, schema: { enum: ["yes", "no", "true", "false"] } }
    After:
      name: after
      in: query
      description: |
        *Added.* The `step` of the state that this answers. It is refused if the position has
        changed since, and it is safe to send twice.
      schema: { type: integer }

  responses:
    Done:
      description: It is done, and on disk
      content:
        application/json: { schema: { required: [ok], properties: { ok: { const: true } } } }
    User:
      description: The account
      content: { application/json: { schema: { $ref: "#/components/schemas/User" } } }
    Refused:
      description: |
        Nothing has changed. 400: malformed, illegal or too late. 401: no valid token. 403: not
        yours to do. 404: no such thing of yours. 413: too large. 429: wait for `Retry-After`
        seconds. 503: the server is full or cannot save; try again.
      content:
        application/json:
          schema:
            required: [error, code]
            properties:
              error: { type: string, description: A sentence to show }
              code:
                description: "*Added.* `conflict` means that things have moved on."
                enum: [invalid, signIn, forbidden, notFound, conflict, tooLarge, rateLimited,
                  unavailable]

  schemas:
    Texts: { type: array, items: { type: string } }
    Color: { enum: [white, black] }
    Speed: { enum: [ultraBullet, bullet, blitz, rapid, classical, correspondence] }
    Source: { enum: [lobby, friend, ai, arena] }
    StatusName:
      description: "`timeout` is a game that was abandoned, and `variantEnd` any win by rule but mate"
      enum: [started, aborted, mate, resign, stalemate, timeout, draw, outoftime, variantEnd]
    Status:
      required: [id, name]
      properties: { id: { type: integer }, name: { $ref: "#/components/schemas/StatusName" } }
    Compat:
      properties: { bot: { type: boolean }, board: { type: boolean } }
    Options:
      description: "*Added.* The game's options that differ from its defaults"
      additionalProperties: { type: string }
    VariantKey:
      description: |
        A game's id, as `GET /site/games` lists them. Chess is `standard`, `fromPosition` or
        `chess960`, and a request may also call it `chess`.
      type: string
    Variant:
      required: [key, name, short, game]
      properties:
        key: { $ref: "#/components/schemas/VariantKey" }
        name: { type: string }
        short: { type: string }
        game: { type: string, description: "*Added.* The game's id" }
    Terms:
      description: A game's options are `options.KEY=VALUE` (*added*).
      properties:
        variant: { $ref: "#/components/schemas/VariantKey" }
        fen: { type: string }
        color: { enum: [white, black, random] }
        rated:
          description: Holds only for two signed-in people, in a built-in game from its own start
          type: boolean
          default: false
        days: { type: integer, minimum: 1, maximum: 14, description: Makes the game untimed }
        draft.limit: { type: integer, description: "*Added.* The draft's price limit" }
        draft.timed: { type: boolean, description: "*Added.* Whether the draft has a time limit" }
        draft.collection:
          description: "*Added.* Each player has only what they have unlocked"
          type: boolean
          default: true
    ChallengeClock:
      description: Without one, the game is untimed, or has its default clock if it must have one.
      properties:
        clock.limit: { type: integer, minimum: 0, maximum: 10800, description: Seconds }
        clock.increment: { type: integer, minimum: 0, maximum: 180, description: Seconds }
    User:
      required: [id, username, createdAt, url, perfs, count]
      properties:
        id: { type: string }
        username: { type: string }
        title: { const: BOT }
        createdAt: { type: integer }
        url: { type: string }
        playing: { type: string, description: The address of their newest game in progress }
        perfs:
          description: The one rating, under each speed and each game's id. A speed counts all games.
          additionalProperties:
            required: [games, rating, rd, prog]
            properties:
              games: { type: integer }
              rating: { type: integer }
              rd: { const: 0 }
              prog: { const: 0 }
        count:
          required: [all, rated, win, draw, loss, playing, bookmark, import, me]
          additionalProperties: { type: integer }
    Player:
      required: [id, name]
      properties:
        id: { type: string }
        name: { type: string }
        title: { const: BOT }
        rating: { type: integer }
        aiLevel: { enum: [1, 8], description: Zen at Calm or at Master }
    Challenge:
      required: [id, url, status, challenger, destUser, direction, variant, rated, speed,
        timeControl, color, finalColor, perf, options]
      properties:
        id: { type: string }
        url: { type: string }
        status: { enum: [created, canceled, declined] }
        challenger: { $ref: "#/components/schemas/Player" }
        destUser: { $ref: "#/components/schemas/Player" }
        direction: { enum: [in, out] }
        variant: { $ref: "#/components/schemas/Variant" }
        rated: { type: boolean }
        speed: { $ref: "#/components/schemas/Speed" }
        timeControl:
          required: [type]
          properties:
            type: { enum: [clock, unlimited] }
            limit: { type: integer, description: Seconds }
            increment: { type: integer, description: Seconds }
            show: { type: string }
        color: { $ref: "#/components/schemas/Color", description: The challenger's }
        finalColor: { $ref: "#/components/schemas/Color" }
        perf: { properties: { icon: { type: string }, name: { type: string } } }
        initialFen: { type: string }
        rematchOf: { type: string }
        declineReason: { type: string }
        declineReasonKey: { type: string, description: "The reason that was given, in lower case" }
        options: { $ref: "#/components/schemas/Options" }
        draft:
          description: "*Added.* Set if armies are chosen before the game"
          properties:
            limit: { type: [integer, "null"] }
            collection: { type: boolean }
            timed: { type: boolean }
    ChallengeEvent:
      required: [type, challenge]
      properties:
        type: { enum: [challenge, challengeCanceled, challengeDeclined] }
        challenge: { $ref: "#/components/schemas/Challenge" }
        compat: { $ref: "#/components/schemas/Compat" }
    GameEvent:
      required: [type, game]
      properties:
        type: { enum: [gameStart, gameFinish] }
        game: { $ref: "#/components/schemas/GameInfo" }
    GameInfo:
      required: [id, gameId, fullId, color, fen, lastMove, hasMoved, isMyTurn, source, status,
        variant, speed, perf, rated, opponent]
      properties:
        id: { type: string }
        gameId: { type: string }
        fullId: { type: string }
        color: { $ref: "#/components/schemas/Color" }
        fen: { type: string, description: "During a draft, it holds no secret pick" }
        lastMove: { type: string }
        hasMoved: { type: boolean }
        isMyTurn: { type: boolean }
        secondsLeft: { type: integer }
        source: { $ref: "#/components/schemas/Source" }
        status:
          description: In the list of games in progress, only the name
          oneOf:
            - { $ref: "#/components/schemas/Status" }
            - { $ref: "#/components/schemas/StatusName" }
        variant: { $ref: "#/components/schemas/Variant" }
        speed: { $ref: "#/components/schemas/Speed" }
        perf: { type: string }
        rated: { type: boolean }
        rating: { type: integer }
        ratingDiff: { type: integer }
        winner: { $ref: "#/components/schemas/Color" }
        tournamentId: { type: string, description: The code of its arena }
        compat: { $ref: "#/components/schemas/Compat" }
        options: { $ref: "#/components/schemas/Options" }
        opponent:
          required: [id, username]
          properties:
            id: { type: [string, "null"] }
            username: { type: string }
            rating: { type: integer }
            ratingDiff: { type: integer }
            ai: { type: integer }
    NewGame:
      required: [id, fullId, variant, speed, perf, rated, fen, turns, source, status, player]
      properties:
        id: { type: string }
        fullId: { type: string }
        variant: { $ref: "#/components/schemas/Variant" }
        speed: { $ref: "#/components/schemas/Speed" }
        perf: { type: string }
        rated: { type: boolean }
        fen: { type: string }
        turns: { type: integer }
        source: { $ref: "#/components/schemas/Source" }
        status: { $ref: "#/components/schemas/Status" }
        createdAt: { type: integer }
        player: { $ref: "#/components/schemas/Color", description: Your side }
    GameFull:
      required: [type, id, variant, speed, perf, rated, createdAt, white, black, initialFen,
        options, state]
      properties:
        type: { const: gameFull }
        id: { type: string }
        variant: { $ref: "#/components/schemas/Variant" }
        speed: { $ref: "#/components/schemas/Speed" }
        perf: { properties: { name: { type: string } } }
        rated: { type: boolean }
        createdAt: { type: integer }
        white: { $ref: "#/components/schemas/Player" }
        black: { $ref: "#/components/schemas/Player" }
        clock: { properties: { initial: { type: integer }, increment: { type: integer } } }
        initialFen: { type: string, description: A FEN or `startpos`. A drafted game's holds its armies. }
        tournamentId: { type: string }
        options: { $ref: "#/components/schemas/Options" }
        state: { $ref: "#/components/schemas/GameState" }
    GameState:
      description: Sent for each move, take-back and offer, and at the end
      required: [type, moves, wtime, btime, winc, binc, status, fen, turn, legalMoves, step]
      properties:
        type: { const: gameState }
        moves: { type: string, description: "In UCI, with spaces between them" }
        wtime: { type: integer, description: 2147483647 in an untimed game }
        btime: { type: integer }
        winc: { type: integer }
        binc: { type: integer }
        status: { $ref: "#/components/schemas/StatusName" }
        winner: { $ref: "#/components/schemas/Color" }
        wdraw: { type: boolean }
        bdraw: { type: boolean }
        wtakeback: { type: boolean }
        btakeback: { type: boolean }
        fen: { type: string, description: "*Added.* The position" }
        turn: { $ref: "#/components/schemas/Color", description: "*Added.* The side to move" }
        legalMoves:
          description: "*Added.* That side's moves in UCI, sorted. Empty once the game is over."
          $ref: "#/components/schemas/Texts"
        step: { type: integer, description: "*Added.* Rises with each change of the position" }
    ChatLine:
      required: [type, room, username, text]
      properties:
        type: { const: chatLine }
        room: { const: player }
        username: { type: string }
        text: { type: string }
    OpponentGone:
      description: In a timed game, the opponent has not been connected for 15 seconds, or is back
      required: [type, gone]
      properties: { type: { const: opponentGone }, gone: { type: boolean } }
    Draft:
      description: "*Added.* A stage of the draft has begun"
      required: [type, stage, color, ready, fen]
      properties:
        type: { const: draft }
        stage: { enum: [armies, supers] }
        color: { $ref: "#/components/schemas/Color" }
        ready: { type: boolean, description: The draft is not waiting for you }
        msLeft: { type: integer }
        fen: { type: string, description: What both sides may know of the start }
        army:
          description: Your army, its price, and the `choices` for each of its `areas`' `slots`
          type: object
          required: [army, price, areas]
        supers:
          description: The squares that are `open` to a Super, and the `mixes` that are allowed
          type: object
          required: [given, open, mixes]
    ExportedPlayer:
      properties:
        user: { $ref: "#/components/schemas/Player" }
        rating: { type: integer }
        ratingDiff: { type: integer }
        name: { type: string }
        aiLevel: { type: integer }
    ExportedGame:
      required: [id, rated, variant, speed, perf, createdAt, lastMoveAt, status, players]
      properties:
        id: { type: string }
        rated: { type: boolean }
        variant: { $ref: "#/components/schemas/VariantKey" }
        speed: { $ref: "#/components/schemas/Speed" }
        perf: { type: string }
        createdAt: { type: integer }
        lastMoveAt: { type: integer }
        status: { $ref: "#/components/schemas/StatusName" }
        source: { $ref: "#/components/schemas/Source" }
        winner: { $ref: "#/components/schemas/Color" }
        players:
          properties:
            white: { $ref: "#/components/schemas/ExportedPlayer" }
            black: { $ref: "#/components/schemas/ExportedPlayer" }
        initialFen: { type: string }
        options: { $ref: "#/components/schemas/Options" }
        moves: { type: string, description: "In SAN, with spaces between them" }
        clocks: { type: array, items: { type: integer }, description: Centiseconds after each move }
        clock:
          description: In seconds
          properties:
            initial: { type: integer }
            increment: { type: integer }
            totalTime: { type: integer }
        pgn: { type: string }
