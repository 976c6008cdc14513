info:
  description: Fine-tunes image classifiers on the accelerators you own.
  title: Traindock
  version: 0.3.0
security:
- apiKey: []
paths:
  /v1/overviews:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OverviewList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List each dataset with all its versions and tries, and each inbox that has no dataset yet, newest
        first.
      tags:
      - overviews
      operationId: list_overviews
  /v1/overviews/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Overview'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get the latest data, best model, endpoints, inboxes and next step, by the id of any version or of
        an inbox.
      tags:
      - overviews
      operationId: get_overview
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets:
    post:
      parameters:
      - in: query
        name: name
        description: The dataset's name, for people. It need not be unique.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: validation_fraction
        description: The share of each class to validate on, where there is no validation split.
        schema:
          type: number
          minimum: 0.001
          maximum: 0.9
        required: false
      - in: query
        name: split_seed
        description: Chooses the validation images. Default 0.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967295
        required: false
      - in: query
        name: layout
        description: How the labels are given. By default it is detected.
        schema:
          type: string
          enum:
          - folders
          - csv
          - list
          - coco
          - voc
          - stanford_cars
          - idx
          - json
          - cvat
          - yolo
          - parquet
          - file_names
          - traindock
        required: false
      - in: query
        name: labels
        description: The label files to use, with commas between. By default, all that name images.
        schema:
          type: string
          minLength: 1
          maxLength: 2000
        required: false
      - in: query
        name: file_column
        description: 'The table''s column of file names: its header, or its number from 1.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: label_column
        description: The table's column of labels, or its one-hot columns with commas between.
        schema:
          type: string
          minLength: 1
          maxLength: 2000
        required: false
      - in: query
        name: label_separator
        description: What stands between the labels in one cell. By default, detected.
        schema:
          type: string
          enum:
          - semicolon
          - comma
          - space
          - none
        required: false
      - in: query
        name: no_label
        description: Words that mean that an image has no label, such as nan, with commas between. `blank` means
          none do.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: blank_rows
        description: With several labels or boxes, whether an image with none is an example of no class, or is left
          out.
        schema:
          type: string
          enum:
          - negative
          - skip
        required: false
      - in: query
        name: uncertain
        description: 'What -1 or ? means in columns of 1 and 0: the label applies, it does not, or the image is
          left out.'
        schema:
          type: string
          enum:
          - positive
          - negative
          - skip
        required: false
      - in: query
        name: annotators
        description: 'Where annotators disagree: take the majority''s labels, take all their labels, or leave the
          image out.'
        schema:
          type: string
          enum:
          - majority
          - union
          - skip
        required: false
      - in: query
        name: class_names
        description: The file that names numbered or coded classes. By default, detected.
        schema:
          type: string
          minLength: 1
          maxLength: 2000
        required: false
      - in: query
        name: encoding
        description: The encoding of names and label files that are not Unicode, such as gbk.
        schema:
          type: string
        required: false
      - in: query
        name: box_frame
        description: Whether boxes were drawn after or before an image's EXIF turn.
        schema:
          type: string
          enum:
          - upright
          - stored
        required: false
      - in: query
        name: box_format
        description: 'What a box''s four numbers are, where a file leaves it open: a corner and a size, the centre
          and a size, or two corners.'
        schema:
          type: string
          enum:
          - xywh
          - cxcywh
          - xyxy
        required: false
      - in: query
        name: stated_size
        description: 'Where a label file states another size than its image has: stretch the boxes to fit, or ignore
          that size.'
        schema:
          type: string
          enum:
          - stretch
          - ignore
        required: false
      - in: query
        name: strict
        description: Refuse the dataset, where otherwise a damaged or missing file would be skipped.
        schema:
          type: boolean
        required: false
      - in: query
        name: label_pattern
        description: Where each image's path has its class, such as {split}/{label}.*.jpg.
        schema:
          type: string
        required: false
      - in: query
        name: exclude
        description: Files and folders to leave out, as globs with commas between. A leading ! keeps them.
        schema:
          type: string
          minLength: 1
          maxLength: 2000
        required: false
      - in: query
        name: group_column
        description: A table's column, such as a patient's id, whose groups a made split keeps whole.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: pixel_range
        description: The values that become black and white in images of over 8 bits, such as 0,4095.
        schema:
          type: string
        required: false
      - in: query
        name: task
        description: What a model is to learn from the dataset. By default, detected.
        schema:
          type: string
          enum:
          - classification
          - multi_label
          - anomaly
          - detection
        required: false
      - in: query
        name: normal_class
        description: With the task anomaly, the class of the good parts. By default, detected.
        schema:
          type: string
          minLength: 1
          maxLength: 1000
        required: false
      - in: query
        name: multi_label
        description: Whether an image may have several labels, or none. Boxes then label whole images. By default,
          detected.
        schema:
          type: boolean
        required: false
      - in: query
        name: max_loss
        description: The largest share of the labelled images that may be missing or damaged. Default 0.05.
        schema:
          type: number
          minimum: 0.0
          maximum: 1.0
        required: false
      - in: query
        name: find_relatives
        description: Find related images, such as a clip's frames, from tables, file names and the pictures. Default
          True.
        schema:
          type: boolean
        required: false
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Upload a zip or tar archive as a dataset.
      tags:
      - datasets
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      operationId: upload_dataset
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DatasetList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List datasets, newest first.
      tags:
      - datasets
      operationId: list_datasets
  /v1/datasets/import:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DatasetImport'
            example:
              source: sample-photos
      summary: Make a dataset from an upload, an S3 address or a built-in's name.
      description: Given a dataset's id, it reads that dataset's source again, with only these options, and makes
        a new dataset.
      tags:
      - datasets
      operationId: import_dataset
  /v1/datasets/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a dataset.
      tags:
      - datasets
      operationId: get_dataset
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete a dataset that no unfinished job uses, with its upload. Its other versions stay whole.
      tags:
      - datasets
      operationId: delete_dataset
  /v1/datasets/{id}/report:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DatasetReport'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get what a ready dataset holds, and what is wrong with it.
      tags:
      - datasets
      operationId: get_dataset_report
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/review:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewRequest'
            example:
              model: resnet50
      summary: Find the labels that are likely wrong. The job's metrics list them, as do its review.csv and review.xlsx.
      tags:
      - datasets
      operationId: review_dataset
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/versions:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VersionRequest'
            example:
              rename_classes:
                cat: house cat
      summary: 'Make a new dataset from this one: remove images, add images, rename classes and then relabel.'
      description: If this version has a later one, the answer is 409 `newer_version`, unless `latest` or `branch`
        is set.
      tags:
      - versions
      operationId: create_dataset_version
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DatasetList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List every version of the dataset that this is a version of, newest first.
      tags:
      - versions
      operationId: list_dataset_versions
  /v1/datasets/{id}/latest:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get the newest version that stems from this one, or else this one.
      description: One that is still being made counts. One that has failed, or is on another branch, does not.
      tags:
      - versions
      operationId: get_latest_dataset_version
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/images:
    get:
      parameters:
      - in: query
        name: after
        description: The number of the last image already seen.
        schema:
          type: integer
          minimum: 0
          maximum: 4294967296
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: label
        description: Only images of this class.
        schema:
          type: string
          minLength: 1
          maxLength: 500
        required: false
      - in: query
        name: unlabelled
        description: Only images that have no label, in a dataset with several labels an image.
        schema:
          type: boolean
        required: false
      - in: query
        name: split
        description: Only images in this split.
        schema:
          type: string
          enum:
          - train
          - validation
          - test
        required: false
      - in: query
        name: name
        description: Only these files, as reports and metrics name them.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: name_contains
        description: Only images with this in their name, in any case.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: per_class
        description: Only the first so many of each class.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DatasetImageList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List a ready dataset's images, by number.
      tags:
      - images
      operationId: list_dataset_images
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/images/{number}/thumbnail:
    get:
      parameters:
      - in: query
        name: size
        description: The most pixels on its longer side. Default 256.
        schema:
          type: integer
          minimum: 16
          maximum: 4096
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: A JPEG
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            image/jpeg: {}
      summary: Get an image, reduced, as training sees it.
      tags:
      - images
      operationId: get_dataset_thumbnail
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: number
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/datasets/{id}/images/{number}/file:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: The image's bytes
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
      summary: Get an image as it was uploaded.
      tags:
      - images
      operationId: get_dataset_image
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: number
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/datasets/{id}/labels.csv:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: A CSV file
          content:
            text/csv:
              schema:
                type: string
      summary: 'Get a row for each image, by number: a path to save it under, its label, its split and its checksum.'
      tags:
      - images
      operationId: get_dataset_table
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/annotations.json:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: A COCO file
          content:
            application/json:
              schema:
                type: object
      summary: Get the boxes of a detection dataset as COCO, in pixels of the upright images. An image's id is its
        number.
      tags:
      - images
      operationId: get_dataset_annotations
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/dataset.zip:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: A zip
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
      summary: Get up to 250,000 images with labels.csv, or with annotations.json, as a zip that uploads as the
        same dataset.
      tags:
      - images
      operationId: get_dataset_archive
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/datasets/{id}/labels.xlsx:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: An Excel workbook
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
      summary: Get the table of labels.csv as a workbook, in which a spreadsheet keeps every cell as text.
      tags:
      - images
      operationId: get_dataset_workbook
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxRequest'
            example:
              name: pets
              classes:
              - cat
              - dog
      summary: Make an empty inbox.
      tags:
      - inboxes
      operationId: create_inbox
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InboxList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List inboxes, newest first.
      tags:
      - inboxes
      operationId: list_inboxes
  /v1/inboxes/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get an inbox, with how far its labelling has come and how accurate its suggestions are.
      tags:
      - inboxes
      operationId: get_inbox
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxUpdateRequest'
            example:
              descriptions:
                cat: a house cat
      summary: Change an inbox's name, classes, task or detector.
      tags:
      - inboxes
      operationId: update_inbox
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete an inbox with its images and labels, and cancel its jobs. Its dataset stays whole.
      tags:
      - inboxes
      operationId: delete_inbox
  /v1/inboxes/{id}/images:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxImagesRequest'
            example:
              source: s3://photos/new
      summary: Add images. They appear in the inbox a part at a time, and the job ends when all have their suggestions.
      tags:
      - inboxes
      operationId: add_inbox_images
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    get:
      parameters:
      - in: query
        name: after
        description: The name of the last image of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 4096
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: status
        description: Only such images.
        schema:
          type: string
          enum:
          - unlabelled
          - labelled
          - skipped
        required: false
      - in: query
        name: label
        description: Only images that a person gave this class.
        schema:
          type: string
          minLength: 1
          maxLength: 500
        required: false
      - in: query
        name: name_contains
        description: Only images with this in their name, in any case.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: fits_no_class
        description: Only images that are unlike those of every class or, if false, only the others.
        schema:
          type: boolean
        required: false
      - in: query
        name: captured
        description: Only images that an endpoint captured, for this reason.
        schema:
          type: string
          enum:
          - any
          - doubtful
          - unknown
          - drifted
          - random
          - feedback
          - disagreement
          - requested
        required: false
      - in: query
        name: suggested
        description: Only images for which this class is suggested, the likeliest first.
        schema:
          type: string
          minLength: 1
          maxLength: 500
        required: false
      - in: query
        name: group
        description: Only this group of similar images, the most typical first.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: like
        description: Order by likeness to the image with this name or id.
        schema:
          type: string
          minLength: 1
          maxLength: 4096
        required: false
      - in: query
        name: words
        description: Order by likeness to these words, which must first have been posted to `words`.
        schema:
          type: string
          minLength: 1
          maxLength: 300
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InboxImageList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List or search an inbox's images, by default in the order of their names.
      tags:
      - inboxes
      operationId: list_inbox_images
    delete:
      parameters:
      - in: query
        name: name
        description: The images' names or ids.
        schema:
          type: array
          items:
            type: string
        required: true
        explode: true
        style: form
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete some images and their bytes. A dataset that they were committed to keeps them.
      tags:
      - inboxes
      operationId: delete_inbox_images
  /v1/inboxes/{id}/images/{image}/thumbnail:
    get:
      parameters:
      - in: query
        name: size
        description: The most pixels on its longer side. Default 256.
        schema:
          type: integer
          minimum: 16
          maximum: 4096
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: A JPEG
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            image/jpeg: {}
      summary: Get an image by its id, reduced.
      tags:
      - inboxes
      operationId: get_inbox_thumbnail
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: image
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/images/{image}/file:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: The image's bytes
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
      summary: Get an image by its id, as it was added.
      tags:
      - inboxes
      operationId: get_inbox_image
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: image
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/groups:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InboxGroupList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the groups of similar images, the largest first.
      tags:
      - inboxes
      operationId: list_inbox_groups
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/next:
    get:
      parameters:
      - in: query
        name: count
        description: How many. Each is kept from other callers for 600 seconds. Default 12.
        schema:
          type: integer
          minimum: 0
          maximum: 500
        required: false
      - in: query
        name: labeller
        description: Any text that is this caller's own. Its earlier images that have no label yet are given back.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: suggested
        description: Give the likeliest images of this class instead, to accept many at once.
        schema:
          type: string
          minLength: 1
          maxLength: 500
        required: false
      - in: query
        name: random
        description: Give only images that are chosen at random, to know the suggestions' accuracy better.
        schema:
          type: boolean
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InboxImageList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get the images that are most worth a person's label. No other caller gets them for a while.
      tags:
      - inboxes
      operationId: get_next_inbox_images
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/labels:
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxLabelsRequest'
            example:
              labels:
                IMG_0001.jpg: cat
      summary: Give images labels or boxes, all or none. The suggestions follow at once.
      tags:
      - inboxes
      operationId: label_inbox_images
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/suggestions:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxSuggestionsRequest'
            example:
              detector: model_01maqg9m2rd4x0c7bqv5ehtn8w
      summary: Have the inbox's detector suggest boxes for the unlabelled images that it has not seen.
      tags:
      - inboxes
      operationId: refresh_inbox_suggestions
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/words:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxWordsRequest'
            example:
              words: a cat on a sofa
      summary: Have a worker read some words. Once the job has succeeded, the images can be listed by those `words`.
      tags:
      - inboxes
      operationId: read_inbox_words
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/inboxes/{id}/commit:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Dataset'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InboxCommitRequest'
            example:
              accept_suggestions: true
      summary: Make a dataset of the labelled images, or the next version of the inbox's dataset.
      tags:
      - inboxes
      operationId: commit_inbox
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/uploads:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/UploadRequest'
            example:
              size: 1000000
      summary: Begin an upload. Once all its parts are sent, import it as a dataset.
      tags:
      - uploads
      operationId: create_upload
  /v1/uploads/{id}/parts/{number}:
    put:
      parameters:
      - in: query
        name: sha256
        description: The part's checksum, in hex. If it is given, a part that differs is refused.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Part'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Send a part, counted from 1. Parts may come in any order, and again.
      tags:
      - uploads
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
      operationId: put_upload_part
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: number
      required: true
      schema:
        type: integer
        minimum: 0
  /v1/uploads/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Upload'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get an upload, with the parts that have arrived.
      tags:
      - uploads
      operationId: get_upload
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete an upload that nothing is reading. The datasets that were read from it stay whole.
      tags:
      - uploads
      operationId: delete_upload
  /v1/jobs:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JobRequest'
            example:
              dataset: ds_01maqg90s8ykxf7vt2ayzcr0yz
              epochs: 3
      summary: Queue a training job. Its dataset may still be ingesting.
      tags:
      - jobs
      operationId: create_job
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: dataset
        description: Only jobs on this dataset, or on another version of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: status
        description: Only jobs with this status.
        schema:
          type: string
          enum:
          - queued
          - running
          - paused
          - succeeded
          - failed
          - cancelled
        required: false
      - in: query
        name: kind
        description: Only jobs of this kind.
        schema:
          type: string
          enum:
          - train
          - comparison
          - optimize
          - profile
          - ship
          - evaluate
          - import
          - review
          - promote
          - label
          - inbox
          - line
          - export
        required: false
      - in: query
        name: model
        description: Only jobs whose `model` is this.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: metadata
        description: Only jobs whose metadata has each of these at its top level.
        schema:
          type: array
          maxItems: 10
          items:
            type: string
            pattern: ^[^=]*=[\s\S]*$
            description: KEY=VALUE
        required: false
        explode: true
        style: form
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List jobs, newest first.
      tags:
      - jobs
      operationId: list_jobs
  /v1/jobs/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a job.
      tags:
      - jobs
      operationId: get_job
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete a finished job. Its model stays.
      tags:
      - jobs
      operationId: delete_job
  /v1/jobs/{id}/cancel:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Cancel a job that has not finished.
      tags:
      - jobs
      operationId: cancel_job
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/pause:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Pause a job. A running one is in the phase `pausing` until it has stored a checkpoint and freed its
        device.
      tags:
      - jobs
      operationId: pause_job
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/resume:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Queue a paused job again.
      tags:
      - jobs
      operationId: resume_job
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/retry:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetryRequest'
            example:
              learning_rate: 0.001
      summary: Queue a new job that goes on from a failed or cancelled one's last checkpoint.
      tags:
      - jobs
      operationId: retry_job
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/deliveries:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the messages to a job's webhook, newest first, with each try.
      tags:
      - jobs
      operationId: list_job_deliveries
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/estimates:
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EstimateList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/JobRequest'
            example:
              dataset: ds_01maqg90s8ykxf7vt2ayzcr0yz
              epochs: 3
      summary: Give a job's time, queue wait and memory on each worker that could run it, the soonest first.
      tags:
      - estimates
      operationId: estimate_job
  /v1/jobs/{id}/events:
    get:
      parameters:
      - in: query
        name: after
        description: The id of the last event already seen.
        schema:
          type: string
          pattern: ^[0-9]{1,18}-[0-9]{1,18}$
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List a job's events, oldest first.
      tags:
      - reports
      operationId: list_job_events
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/events/stream:
    get:
      responses:
        '200':
          description: OK
          content:
            text/event-stream:
              schema:
                type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Follow a job's events as server-sent events. The event `end` says that there will be no more.
      tags:
      - reports
      parameters:
      - in: header
        name: Last-Event-ID
        schema:
          type: string
          pattern: ^[0-9]{1,18}-[0-9]{1,18}$
      operationId: stream_job_events
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/metrics:
    get:
      parameters:
      - in: query
        name: max_epochs
        description: Give no more epochs than this, evenly spaced and with the last. By default, all.
        schema:
          type: integer
          minimum: 1
          maximum: 10000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Metrics'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a job's epochs so far and, once it has succeeded, its timing and final evaluation.
      tags:
      - reports
      operationId: get_job_metrics
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/logs:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Log'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get what a job's process has printed.
      tags:
      - reports
      operationId: get_job_logs
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: dataset
        description: Only models of this dataset, or of another version of it.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: parent
        description: Only models that were made from this one.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List models, newest first.
      tags:
      - models
      operationId: list_models
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ModelImport'
            example:
              source: resnet18
      summary: Bring a model from an upload or the hub, or a backbone's ImageNet one. The job's `result.model` names
        it.
      tags:
      - deploying
      operationId: import_model
  /v1/models/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a model.
      tags:
      - models
      operationId: get_model
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    patch:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RenameRequest'
            example:
              name: bins, spring
      summary: Give a model another name. Its id stays.
      tags:
      - models
      operationId: rename_model
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete a model and its files.
      tags:
      - models
      operationId: delete_model
  /v1/models/{id}/predictions:
    post:
      parameters:
      - in: query
        name: top
        description: How many classes to give. Default 5.
        schema:
          type: integer
          minimum: 1
          maximum: 50000
        required: false
      - in: query
        name: unknown_rate
        description: The share of real images to call unknown. A higher rate flags more unrelated images. By default
          0.05.
        schema:
          type: number
          minimum: 0.0
          maximum: 0.5
        required: false
      - in: query
        name: min_probability
        description: 'Of a detector: keep the boxes that reach this, in place of each class''s threshold.'
        schema:
          type: number
          minimum: 0.0
          maximum: 1.0
        required: false
      - in: query
        name: explain
        description: Add a heat map, and the nearest training images.
        schema:
          type: boolean
        required: false
      - in: query
        name: check_seen
        description: Say whether the model trained on the image. A predict-only key is not told.
        schema:
          type: boolean
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Classification'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: 'Classify the image in the body: the file itself, a multipart form, or base64, also in a data URL
        or JSON.'
      tags:
      - models
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
                  description: The field may have any name.
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                image:
                  type: string
                  description: The image in base64, or as a data URL.
          application/json:
            schema:
              type: object
              properties:
                image:
                  type: string
                  description: The image in base64, or as a data URL.
                file:
                  type: string
                  description: The image in base64, or as a data URL.
                data:
                  type: string
                  description: The image in base64, or as a data URL.
                base64:
                  type: string
                  description: The image in base64, or as a data URL.
            example:
              image: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC
          text/plain:
            schema:
              type: string
              description: The image in base64, or as a data URL.
      operationId: predict
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/prune:
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pruning'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PruneRequest'
            example:
              keep: 3
      summary: List all but the newest models of each line of dataset versions. With `dry_run` false, delete them.
      tags:
      - models
      operationId: prune_models
  /v1/models/{id}/evaluate:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EvaluateRequest'
            example:
              split: validation
      summary: Measure a model's accuracy on a dataset, alone or against another model. The job's metrics have the
        report.
      tags:
      - deploying
      operationId: evaluate_model
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/label:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LabelRequest'
            example:
              dataset: ds_01maqg90s8ykxf7vt2ayzcr0yz
      summary: Classify many images on a worker. The job's artifacts are predictions.csv and .xlsx, and unreadable.csv.
      tags:
      - deploying
      operationId: label_images
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/line:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LineScores'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a model's line between good parts and the rest, with the scores of both, to choose another line
        by.
      tags:
      - deploying
      operationId: get_model_line
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LineRequest'
            example:
              miss_cost: 50
      summary: Make a copy of a model with its line elsewhere, without training. The job's `result.model` names
        it.
      tags:
      - deploying
      operationId: move_model_line
  /v1/models/{id}/optimize:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OptimizeRequest'
            example:
              precision: int8
              max_accuracy_drop: 0.01
      summary: Export a model to OpenVINO or ONNX within an accuracy bound. The job's `result.model` names it.
      tags:
      - deploying
      operationId: optimize_model
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/export:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExportRequest'
            example:
              format: litert
      summary: Make a file for a phone or a small board. The job's artifact is model.tflite or model.mlpackage.zip.
      tags:
      - deploying
      operationId: export_model
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/profile:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ProfileRequest'
            example:
              batch_sizes:
              - 1
              - 8
      summary: Measure a model's speed on OpenVINO, over batch sizes and streams and layer by layer.
      tags:
      - deploying
      operationId: profile_model
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/ship:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ShipRequest'
            example:
              max_latency_ms: 100
      summary: Choose the best precision, batch and streams within both bounds. The job's artifacts include bundle.zip.
      tags:
      - deploying
      operationId: ship_model
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/profiles:
    get:
      parameters:
      - in: query
        name: id
        description: Of profile jobs, or of models, for all of theirs.
        schema:
          type: array
          minItems: 1
          maxItems: 20
          items:
            type: string
            minLength: 1
            maxLength: 200
            description: An id.
        required: true
        explode: true
        style: form
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ProfileRowList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Set profiles side by side.
      tags:
      - deploying
      operationId: list_profiles
  /v1/profiles/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Profile'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get the whole profile of a profile or ship job, by the job's id.
      tags:
      - deploying
      operationId: get_profile
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndpointList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List endpoints, newest first.
      tags:
      - endpoints
      operationId: list_endpoints
  /v1/endpoints/{name}:
    put:
      parameters:
      - in: path
        name: name
        description: The endpoint's name.
        schema:
          type: string
          pattern: ^(?!model_)[A-Za-z0-9][A-Za-z0-9._-]{0,62}$
        required: true
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Endpoint'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EndpointRequest'
            example:
              model: model_01maqg9m2rd4x0c7bqv5ehtn8w
      summary: Make an endpoint, change its settings, or point it at any model with no comparison. What is left
        out stays.
      tags:
      - endpoints
      operationId: put_endpoint
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Endpoint'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get an endpoint.
      tags:
      - endpoints
      operationId: get_endpoint
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete an endpoint and its history. Its models stay.
      tags:
      - endpoints
      operationId: delete_endpoint
  /v1/endpoints/{name}/history:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: refusals
        description: Also list the promotions that left another model live. The latest 100 are kept.
        schema:
          type: boolean
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MoveList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List who moved an endpoint, and on what evidence, newest first.
      tags:
      - endpoints
      operationId: list_endpoint_moves
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/predictions:
    post:
      parameters:
      - in: query
        name: top
        description: How many classes to give. Default 5.
        schema:
          type: integer
          minimum: 1
          maximum: 50000
        required: false
      - in: query
        name: unknown_rate
        description: The share of real images to call unknown. A higher rate flags more unrelated images. By default
          0.05.
        schema:
          type: number
          minimum: 0.0
          maximum: 0.5
        required: false
      - in: query
        name: min_probability
        description: 'Of a detector: keep the boxes that reach this, in place of each class''s threshold.'
        schema:
          type: number
          minimum: 0.0
          maximum: 1.0
        required: false
      - in: query
        name: explain
        description: Add a heat map, and the nearest training images.
        schema:
          type: boolean
        required: false
      - in: query
        name: check_seen
        description: Say whether the model trained on the image. A predict-only key is not told.
        schema:
          type: boolean
        required: false
      - in: query
        name: capture
        description: With false, the photo is never kept. With true it is, if the endpoint has an inbox and its
          caps allow.
        schema:
          type: boolean
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Classification'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Classify the image in the body with the live model.
      tags:
      - endpoints
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              properties:
                image:
                  type: string
                  format: binary
                  description: The field may have any name.
          application/x-www-form-urlencoded:
            schema:
              type: object
              properties:
                image:
                  type: string
                  description: The image in base64, or as a data URL.
          application/json:
            schema:
              type: object
              properties:
                image:
                  type: string
                  description: The image in base64, or as a data URL.
                file:
                  type: string
                  description: The image in base64, or as a data URL.
                data:
                  type: string
                  description: The image in base64, or as a data URL.
                base64:
                  type: string
                  description: The image in base64, or as a data URL.
            example:
              image: iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC
          text/plain:
            schema:
              type: string
              description: The image in base64, or as a data URL.
      operationId: predict_with_endpoint
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/promote:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PromoteRequest'
            example:
              model: model_01maqg9m2rd4x0c7bqv5ehtn8w
              if_better: true
      summary: Move an endpoint to a model that has the live one's classes. The job's `result.promoted` says whether
        it did.
      tags:
      - endpoints
      operationId: promote_model
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/rollback:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Endpoint'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RollbackRequest'
            example:
              expected_model: model_01maqg9m2rd4x0c7bqv5ehtn8w
      summary: Go back to the model before. A second rollback undoes the first.
      tags:
      - endpoints
      operationId: roll_back_endpoint
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/health:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndpointHealth'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Say whether the live model's traffic has drifted, and how accurate the model is by people's labels.
      tags:
      - monitoring
      operationId: get_endpoint_health
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/traffic:
    get:
      parameters:
      - in: query
        name: by
        description: The length of a period. Default hour.
        schema:
          type: string
          enum:
          - hour
          - day
        required: false
      - in: query
        name: last
        description: 'How many periods to look back. By default all that are kept: 168 hours, or 400 days.'
        schema:
          type: integer
          minimum: 1
          maximum: 400
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PeriodList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List each model's counts by hour or by day, the oldest first. A period with no traffic is left out.
      tags:
      - monitoring
      operationId: list_endpoint_traffic
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/normal:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EndpointHealth'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Accept the latest traffic as normal too, until another model goes live.
      tags:
      - monitoring
      operationId: accept_endpoint_traffic
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Go back to the normal that the live model began with.
      tags:
      - monitoring
      operationId: forget_accepted_traffic
  /v1/endpoints/{name}/feedback:
    post:
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Feedback'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FeedbackRequest'
            example:
              prediction: pred_06cr8f4m9d2k7q0v5s1t3n8b6h4j2l0p9r7e5c3a1g8i6u4o2m0k9q7s
              label: can
      summary: Give a prediction's true label or boxes. Those of a predict-only key count once a person confirms
        them.
      tags:
      - monitoring
      operationId: send_feedback
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/retrain:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Job'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RetrainRequest'
            example:
              epochs: 6
      summary: Commit the inbox, train as the live model was trained, and promote the result if it is better.
      description: Options replace those of the live model's job. With `model` or `preset`, none of that job's are
        kept.
      tags:
      - monitoring
      operationId: retrain_endpoint
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/endpoints/{name}/deliveries:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the messages to an endpoint's webhook, newest first, with each try.
      tags:
      - monitoring
      operationId: list_endpoint_deliveries
    parameters:
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/artifacts:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - artifacts
      summary: List a job's files, with their sizes and checksums.
      operationId: list_job_artifacts
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/jobs/{id}/artifacts/{name}:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: The whole file
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '206':
          description: The part that Range asked for
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '307':
          description: A link into the bucket, where TRAINDOCK_S3_PUBLIC_ENDPOINT is set
      tags:
      - artifacts
      summary: Download one of a job's files.
      operationId: download_job_artifact
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/artifacts:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ArtifactList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      tags:
      - artifacts
      summary: List a model's files, with their sizes and checksums.
      operationId: list_model_artifacts
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/models/{id}/artifacts/{name}:
    get:
      responses:
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: The whole file
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '206':
          description: The part that Range asked for
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
        '307':
          description: A link into the bucket, where TRAINDOCK_S3_PUBLIC_ENDPOINT is set
      tags:
      - artifacts
      summary: Download one of a model's files.
      operationId: download_model_artifact
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    - in: path
      name: name
      required: true
      schema:
        type: string
        minLength: 1
  /v1/sweeps:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SweepRequest'
            example:
              dataset: ds_01maqg90s8ykxf7vt2ayzcr0yz
              trials: 6
              search:
                learning_rate:
                  low: 0.001
                  high: 0.03
                  log: true
      summary: Train with several sets of options, and keep the model that is best on validation.
      tags:
      - sweeps
      operationId: create_sweep
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: search
        description: Only those that have all of these words in their names, or in those of their datasets and models.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SweepList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List sweeps, newest first.
      tags:
      - sweeps
      operationId: list_sweeps
  /v1/sweeps/{id}:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a sweep, with its trials so far.
      tags:
      - sweeps
      operationId: get_sweep
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete a finished sweep and its trials. Its model stays.
      tags:
      - sweeps
      operationId: delete_sweep
  /v1/sweeps/{id}/cancel:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Sweep'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Cancel a sweep and its unfinished trials. A retry of `best.job` then makes a model of the best so
        far.
      tags:
      - sweeps
      operationId: cancel_sweep
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/sweeps/{id}/deliveries:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DeliveryList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the messages to a sweep's webhook, with each try.
      tags:
      - sweeps
      operationId: list_sweep_deliveries
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/comparisons:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ComparisonRequest'
            example:
              dataset: ds_01maqg90s8ykxf7vt2ayzcr0yz
              model: lenet5
      summary: Run one workload on several devices, runtimes and precisions.
      tags:
      - comparisons
      operationId: create_comparison
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComparisonList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List comparisons, newest first.
      tags:
      - comparisons
      operationId: list_comparisons
  /v1/comparisons/{id}:
    get:
      parameters:
      - in: query
        name: baseline
        description: The number of the row to measure speed against. By default, the reference.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get a comparison, with the rows that have ended so far.
      tags:
      - comparisons
      operationId: get_comparison
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Delete a finished comparison and its rows' jobs.
      tags:
      - comparisons
      operationId: delete_comparison
  /v1/comparisons/{id}/table:
    get:
      parameters:
      - in: query
        name: baseline
        description: The number of the row to measure speed against. By default, the reference.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: format
        description: Default text.
        schema:
          type: string
          enum:
          - text
          - markdown
          - csv
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
        '200':
          description: The table
          content:
            text/plain:
              schema:
                type: string
            text/markdown:
              schema:
                type: string
            text/csv:
              schema:
                type: string
      summary: Get a comparison as plain text, Markdown or CSV.
      tags:
      - comparisons
      operationId: get_comparison_table
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/comparisons/{id}/cancel:
    post:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Cancel the rows that have not ended.
      tags:
      - comparisons
      operationId: cancel_comparison
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/comparisons/{id}/repeat:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Comparison'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Make a new comparison with the same workload, on the same workers and in the same precisions.
      tags:
      - comparisons
      operationId: repeat_comparison
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/backbones:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BackboneList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the networks that a job can start from, by name.
      tags:
      - catalogue
      operationId: list_backbones
  /v1/workers:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WorkerList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the workers that are online, by name.
      tags:
      - catalogue
      operationId: list_workers
  /v1/keys:
    post:
      parameters:
      - in: header
        name: Idempotency-Key
        description: Any text of up to 255 characters. A repeat with the same key returns what the first made.
        schema:
          type: string
          maxLength: 255
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewKey'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/KeyRequest'
            example:
              name: wallboard
              role: read_only
      summary: Make a key in the caller's project. Its secret is shown once, so a repeat gets 409 `secret_already_shown`.
      tags:
      - keys
      operationId: create_key
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/KeyList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List the project's keys, newest first. TRAINDOCK_API_KEY is not among them.
      tags:
      - keys
      operationId: list_keys
  /v1/keys/{id}:
    delete:
      responses:
        '204':
          description: No Content
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Revoke another key, at once, and end its sessions. The keys that it has made go on working.
      tags:
      - keys
      operationId: revoke_key
    parameters:
    - in: path
      name: id
      required: true
      schema:
        type: string
        minLength: 1
  /v1/usage:
    get:
      parameters:
      - in: query
        name: since
        description: Count device time from this moment. With no time zone, it is in UTC.
        schema:
          type: string
          format: date-time
        required: false
      - in: query
        name: until
        description: Count device time up to this moment.
        schema:
          type: string
          format: date-time
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Usage'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Get the bytes that the caller's project stores, and the device seconds that its jobs have taken.
      tags:
      - accounts
      operationId: get_usage
  /v1/audit:
    get:
      parameters:
      - in: query
        name: after
        description: 'The last item of the page before: its id, or its name where it has no id.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: limit
        description: The most items to return. Default 50.
        schema:
          type: integer
          minimum: 1
          maximum: 1000
        required: false
      - in: query
        name: record
        description: 'Only entries with this record: an id, or a name that it has or had.'
        schema:
          type: string
          minLength: 1
          maxLength: 300
        required: false
      - in: query
        name: key
        description: Only changes by the key with this id or name.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '422':
          $ref: '#/components/responses/UNPROCESSABLE_ENTITY'
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/AuditEntryList'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: List who changed what in the caller's project, newest first.
      tags:
      - accounts
      operationId: list_audit_entries
  /healthz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Answers while the API's process lives.
      tags:
      - probes
      security: []
      operationId: get_health
  /readyz:
    get:
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Answers 503 unless Redis and the bucket can be read and take new data.
      tags:
      - probes
      security: []
      operationId: get_readiness
  /metrics:
    get:
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/DEFAULT_ERROR'
      summary: Prometheus metrics, over all projects. With a key, the classes of that key's project have their names.
      tags:
      - probes
      security: []
      operationId: get_prometheus_metrics
tags:
- name: overviews
  description: Each thing that is being built.
- name: datasets
  description: Labelled images.
- name: versions
  description: Datasets that change.
- name: images
  description: The pictures in a dataset.
- name: inboxes
  description: Images that await labels.
- name: uploads
  description: Large archives, sent in parts.
- name: jobs
  description: Training, and all other work that is queued.
- name: estimates
  description: A quote before training.
- name: reports
  description: A job's events, metrics and output.
- name: models
  description: Trained, optimized and uploaded models.
- name: deploying
  description: Jobs on finished models.
- name: endpoints
  description: Lasting names for apps to call.
- name: monitoring
  description: An endpoint's health, feedback and retraining.
- name: artifacts
  description: The files of jobs and models.
- name: sweeps
  description: A search for the best training options.
- name: comparisons
  description: Devices on equal work.
- name: catalogue
  description: What `model` and `device` may be.
- name: keys
  description: The project's API keys, for an admin key.
- name: accounts
  description: What a project uses, and who changed it.
- name: probes
  description: For load balancers and orchestrators. They need no key.
openapi: 3.1.0
components:
  schemas:
    FieldError:
      type: object
      properties:
        field:
          type: string
        message:
          type: string
      required:
      - field
      - message
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: Stable, for programs.
        detail:
          type: string
          description: The cause and the mend, for people.
        errors:
          type: array
          description: The fields at fault, if any are.
          items:
            $ref: '#/components/schemas/FieldError'
      required:
      - code
      - detail
      - errors
      - status
      - title
      - type
    NextStep:
      type: object
      properties:
        action:
          type: string
          description: wait, mend, follow, commit, choose_task, see_failure, train, improve, serve, promote, see_drift,
            label, add_photos, review or none.
        target:
          type:
          - string
          - 'null'
          description: 'What to act on: a dataset''s, inbox''s, job''s or model''s id, or an endpoint''s name.'
        reason:
          type: string
          description: For people.
      required:
      - action
      - reason
      - target
    DatasetWarning:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
        count:
          type: integer
        examples:
          type: array
          items:
            type: string
      required:
      - code
      - count
      - examples
      - message
    Failure:
      type: object
      properties:
        code:
          type: string
          description: Stable, for programs.
        message:
          type: string
      required:
      - code
      - message
    FileRole:
      type: object
      properties:
        role:
          type: string
          description: images, labels, splits, names, groups or set_aside.
        where:
          type: string
          description: The files, or their folders.
        files:
          type: integer
        detail:
          type: string
          description: How they were read, or why they were set aside.
      required:
      - detail
      - files
      - role
      - where
    Suggestion:
      type: object
      properties:
        options:
          type: object
          description: To import with. They include the reading options that were set before.
          additionalProperties: {}
        classes:
          type: array
          description: The first 100.
          items:
            type: string
        class_count:
          type: integer
        splits:
          type: object
          description: Labelled images, before any is decoded or moved to a made validation split.
          additionalProperties:
            type: integer
      required:
      - class_count
      - classes
      - options
      - splits
    Changes:
      type: object
      properties:
        added:
          type: integer
          description: Images.
        relabelled:
          type: integer
          description: Images with other labels or boxes, apart from a class's new name.
        removed:
          type: integer
        already_there:
          type: integer
          description: Added images that the parent had, and that are not held twice.
        renamed_classes:
          type: object
          additionalProperties:
            type: string
        merged_classes:
          type: array
          description: The old names of those that have become one with another.
          items:
            type: string
        new_classes:
          type: array
          description: Apart from the renamed ones.
          items:
            type: string
        dropped_classes:
          type: array
          description: Those that have no image left.
          items:
            type: string
        added_boxes:
          type: integer
          description: In added and relabelled images. A changed box is both removed and added.
        removed_boxes:
          type: integer
        examples:
          type: array
          description: Up to five images of each kind of change.
          items:
            type: string
      required:
      - added
      - added_boxes
      - already_there
      - dropped_classes
      - examples
      - merged_classes
      - new_classes
      - relabelled
      - removed
      - removed_boxes
      - renamed_classes
    BoxSizes:
      type: object
      properties:
        boxes:
          type: integer
          description: In the training split, as is all that follows. Crowds and difficult boxes are left out.
        most:
          type: integer
          description: In one image.
        small:
          type: number
          description: The size that a fifth of the boxes are under, in the class where that is least.
        median:
          type: number
        large:
          type: number
          description: The longer side that a tenth are over, in the class where that is greatest.
        width:
          type: integer
          description: Of the usual image, in pixels.
        height:
          type: integer
      required:
      - boxes
      - height
      - large
      - median
      - most
      - small
      - width
    Offer:
      type: object
      properties:
        makes:
          type: string
          description: 'dataset: import this dataset''s id. inbox: make an inbox, and add this dataset''s id to
            it.'
        options:
          type: object
          description: Of that import, or of that inbox.
          additionalProperties: {}
        title:
          type: string
          description: For people, as is the next.
        reason:
          type: string
      required:
      - makes
      - options
      - reason
      - title
    Grouping:
      type: object
      properties:
        by:
          type: string
          description: copies, crops, given groups, file names, pictures or faint likeness.
        groups:
          type: integer
          description: How many groups this evidence made or enlarged.
        images:
          type: integer
          description: In those groups.
        example:
          type: string
          description: Two images of the largest.
      required:
      - by
      - example
      - groups
      - images
    Dataset:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        status:
          type: string
          enum:
          - ingesting
          - ready
          - failed
        source:
          type: string
          description: upload, version, stored, an s3:// address or a built-in's name.
        upload:
          type:
          - string
          - 'null'
          description: If it was uploaded. While that upload is kept, it can be read again.
        read_from:
          type:
          - string
          - 'null'
          description: The dataset whose source it has read again.
        options:
          type: object
          description: Those that were set. A later version has the first one's.
          additionalProperties: {}
        read_with:
          type: object
          description: The options that read its labels, stated or detected.
          additionalProperties: {}
        layout:
          type:
          - string
          - 'null'
          description: The one that was read.
        classes:
          type: array
          description: In the order of a model's outputs.
          items:
            type: string
        splits:
          type: object
          description: Images in train, validation and test.
          additionalProperties:
            type: integer
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/DatasetWarning'
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        roles:
          type: array
          description: How each folder and label file was read.
          items:
            $ref: '#/components/schemas/FileRole'
        suggestions:
          type: array
          description: 'After a refusal: options that were tried, and read the labels.'
          items:
            $ref: '#/components/schemas/Suggestion'
        parent:
          type:
          - string
          - 'null'
          description: The version that it was made from, which may since have been deleted.
        version:
          type: integer
          description: 1 for an upload, and otherwise one more than its parent's.
        changes:
          description: From its parent.
          anyOf:
          - $ref: '#/components/schemas/Changes'
          - type: 'null'
        task:
          type: string
          description: What a model learns from it, once it is ready.
        normal_class:
          type:
          - string
          - 'null'
          description: The good parts, for the task anomaly.
        multi_label:
          type: boolean
          description: Whether an image may have several labels, or none.
        box_sizes:
          description: For the task detection.
          anyOf:
          - $ref: '#/components/schemas/BoxSizes'
          - type: 'null'
        offers:
          type: array
          description: What else its files seem to be for.
          items:
            $ref: '#/components/schemas/Offer'
        model_labelled:
          type: integer
          description: Training images with an inbox's suggestion.
        relatives:
          type: array
          description: What showed that images are related.
          items:
            $ref: '#/components/schemas/Grouping'
      required:
      - box_sizes
      - changes
      - classes
      - created_at
      - created_by
      - error
      - id
      - layout
      - model_labelled
      - multi_label
      - name
      - normal_class
      - offers
      - options
      - parent
      - read_from
      - read_with
      - relatives
      - roles
      - source
      - splits
      - status
      - suggestions
      - task
      - upload
      - version
      - warnings
    DatasetSummary:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        version:
          type: integer
        status:
          type: string
          description: ingesting, ready or failed.
        images:
          type: integer
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - error
      - id
      - images
      - name
      - status
      - version
    Preprocessing:
      type: object
      properties:
        width:
          type:
          - integer
          - 'null'
          description: Of an input that is not square, whose height is the model's `image_size`.
        interpolation:
          type: string
        crop_mode:
          type: string
        crop_pct:
          type: number
        mean:
          type: array
          items:
            type: number
        std:
          type: array
          items:
            type: number
        channels:
          type: string
        layout:
          type: string
        pixel_range:
          type:
          - array
          - 'null'
          description: The values that become 0 and 255 in images of over 8 bits.
          items:
            type: number
        convert_to_srgb:
          type: boolean
          description: Whether an image's colour profile is applied. If not, it is ignored.
        resized_as:
          type: string
          description: 'The library whose resize and crop are repeated: timm or transformers.'
      required:
      - channels
      - convert_to_srgb
      - crop_mode
      - crop_pct
      - interpolation
      - layout
      - mean
      - pixel_range
      - resized_as
      - std
      - width
    Agreement:
      type: object
      properties:
        reference:
          type: string
          description: The engine that ran the model which it came from.
        images:
          type: integer
        same_top1:
          type: number
          description: The share of them for which both name the same class, or the same labels.
        largest_difference:
          type: number
          description: Between two probabilities.
      required:
      - images
      - largest_difference
      - reference
      - same_top1
    Score:
      type: object
      properties:
        metric:
          type: string
          description: top1, mean_average_precision, auroc or ap50. With no faulty image, specificity.
        value:
          type: number
          description: From 0 to 1.
        interval:
          type:
          - array
          - 'null'
          description: Low and high, at 95% confidence. Null if it was not computed.
          items:
            type: number
        split:
          type: string
          description: Where it was measured.
        images:
          type:
          - integer
          - 'null'
          description: How many it was measured on. Null if that was not recorded.
      required:
      - images
      - interval
      - metric
      - split
      - value
    AccuracyChange:
      type: object
      properties:
        score:
          $ref: '#/components/schemas/Score'
        parent_score:
          $ref: '#/components/schemas/Score'
        figures:
          type: object
          description: The task's other metrics, by name.
          additionalProperties:
            type: number
        parent_figures:
          type: object
          description: The task's other metrics, by name.
          additionalProperties:
            type: number
        drop:
          type: number
          description: Of the score. Below 0 for a gain.
        margin:
          type: number
          description: Of the drop, at 95% confidence.
        changed_predictions:
          type: integer
        split:
          type: string
        images:
          type: integer
        top1:
          type:
          - number
          - 'null'
          description: Of classification, as are the next two.
        top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        parent_top1:
          type:
          - number
          - 'null'
        mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label, as are the next three.
        parent_mean_average_precision:
          type:
          - number
          - 'null'
        macro_f1:
          type:
          - number
          - 'null'
        parent_macro_f1:
          type:
          - number
          - 'null'
      required:
      - changed_predictions
      - drop
      - figures
      - images
      - macro_f1
      - margin
      - mean_average_precision
      - parent_figures
      - parent_macro_f1
      - parent_mean_average_precision
      - parent_score
      - parent_top1
      - score
      - split
      - top1
      - top1_interval
    Trial:
      type: object
      properties:
        recipe:
          type: string
        validation_drop:
          type: number
        seconds:
          type: number
        test_drop:
          type:
          - number
          - 'null'
          description: Set if it met the bound on validation, and there is a test split.
        refusal:
          type:
          - string
          - 'null'
          description: Why it was passed over, in words.
      required:
      - recipe
      - refusal
      - seconds
      - test_drop
      - validation_drop
    Optimization:
      type: object
      properties:
        precision:
          type: string
        recipe:
          type: string
        max_accuracy_drop:
          type: number
        validation:
          $ref: '#/components/schemas/AccuracyChange'
        test:
          anyOf:
          - $ref: '#/components/schemas/AccuracyChange'
          - type: 'null'
        agreement:
          description: Over both splits.
          $ref: '#/components/schemas/Agreement'
        size:
          type: integer
          description: In bytes.
        parent_size:
          type: integer
        milliseconds:
          type:
          - number
          - 'null'
          description: For one image on the worker, timed in turns with the parent.
        parent_milliseconds:
          type:
          - number
          - 'null'
        trials:
          type: array
          items:
            $ref: '#/components/schemas/Trial'
        warnings:
          type: array
          items:
            type: string
      required:
      - agreement
      - max_accuracy_drop
      - milliseconds
      - parent_milliseconds
      - parent_size
      - precision
      - recipe
      - size
      - test
      - trials
      - validation
      - warnings
    Advice:
      type: object
      properties:
        code:
          type: string
        message:
          type: string
      required:
      - code
      - message
    LineCounts:
      type: object
      properties:
        good:
          type: integer
        faulty:
          type: integer
        false_alarms:
          type: integer
          description: Good images that are flagged.
        misses:
          type: integer
          description: Faulty images that pass.
        false_alarm_rate:
          type:
          - number
          - 'null'
          description: Null with no good image.
        false_alarm_rate_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        caught:
          type:
          - number
          - 'null'
          description: The share of the faulty. Null with none.
        caught_interval:
          type:
          - array
          - 'null'
          items:
            type: number
      required:
      - caught
      - caught_interval
      - false_alarm_rate
      - false_alarm_rate_interval
      - false_alarms
      - faulty
      - good
      - misses
    Line:
      type: object
      properties:
        normal_class:
          type: string
          description: The dataset's class of good parts.
        threshold:
          type: number
          description: Of the anomaly score or, for a classifier, of the likeliest fault's log-odds.
        false_alarm_rate:
          type:
          - number
          - 'null'
          description: That it was drawn for, if any.
        miss_cost:
          type:
          - number
          - 'null'
          description: That it was drawn for, if any.
        validation:
          description: On the images that it was drawn by.
          $ref: '#/components/schemas/LineCounts'
        test:
          description: Null with no test split.
          anyOf:
          - $ref: '#/components/schemas/LineCounts'
          - type: 'null'
      required:
      - false_alarm_rate
      - miss_cost
      - normal_class
      - test
      - threshold
      - validation
    Model:
      type: object
      properties:
        id:
          type: string
        task:
          type: string
          description: That of the dataset which it learned from.
        name:
          type:
          - string
          - 'null'
        origin:
          type: string
          description: trained, optimized, uploaded or pretrained.
        backbone:
          type:
          - string
          - 'null'
          description: Null for an upload that is none of the listed ones.
        classes:
          type: array
          description: In the order of its outputs.
          items:
            type: string
        image_size:
          type: integer
        preprocessing:
          $ref: '#/components/schemas/Preprocessing'
        engine:
          type: string
          description: onnxruntime or openvino.
        precision:
          type: string
        size:
          type: integer
          description: Of the files that its engine loads, in bytes.
        temperature:
          type:
          - number
          - 'null'
          description: Which calibrates its probabilities. Null if it has had no validation split.
        agreement:
          description: With the model that it was exported from.
          anyOf:
          - $ref: '#/components/schemas/Agreement'
          - type: 'null'
        optimization:
          description: How it differs from its parent, if it is optimized.
          anyOf:
          - $ref: '#/components/schemas/Optimization'
          - type: 'null'
        job:
          type: string
          description: The job that made it, which may since have been deleted.
        dataset:
          type:
          - string
          - 'null'
        teacher:
          type:
          - string
          - 'null'
          description: The model that it was distilled from.
        parent:
          type:
          - string
          - 'null'
          description: The model that it was continued or optimized from.
        source:
          type:
          - string
          - 'null'
          description: hf-hub:OWNER/NAME@COMMIT, if it or an ancestor was imported from there.
        license:
          type:
          - string
          - 'null'
          description: That `source` states, or unknown.
        created_at:
          type: string
          format: date-time
        warnings:
          type: array
          description: Why its score may mean less than it seems to.
          items:
            $ref: '#/components/schemas/Advice'
        unknown_threshold:
          type:
          - number
          - 'null'
          description: The similarity below which an image is unknown. Null if it cannot tell.
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        multi_label:
          type: boolean
          description: Whether it gives an image any number of labels.
        thresholds:
          type:
          - array
          - 'null'
          description: 'With several labels: the probability that each class must reach.'
          items:
            type: number
        line:
          description: Between good parts and the rest, with its misses and false alarms.
          anyOf:
          - $ref: '#/components/schemas/Line'
          - type: 'null'
        score:
          description: On the test split, or on validation if there is no test split.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        figures:
          type: object
          description: The task's other metrics, by name.
          additionalProperties:
            type: number
        split:
          type:
          - string
          - 'null'
          description: Of `score`.
        images:
          type:
          - integer
          - 'null'
          description: Of `score`.
        top1:
          type:
          - number
          - 'null'
          description: Of classification, as are the next three.
        top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        top5:
          type:
          - number
          - 'null'
          description: Null with five classes or fewer.
        balanced_accuracy:
          type:
          - number
          - 'null'
          description: The mean of the classes' recalls.
        mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label, as are the next three.
        mean_average_precision_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        macro_f1:
          type:
          - number
          - 'null'
          description: The mean of the labels' F1 scores, at their thresholds.
        micro_f1:
          type:
          - number
          - 'null'
          description: The F1 score of all labels' decisions together.
        validation_score:
          description: The score to choose among models by.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        validation_top1:
          type:
          - number
          - 'null'
          description: Of classification.
        validation_mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label.
        validation_images:
          type:
          - integer
          - 'null'
        validation_interval:
          type:
          - array
          - 'null'
          description: Of `validation_top1`.
          items:
            type: number
      required:
      - agreement
      - backbone
      - balanced_accuracy
      - classes
      - created_at
      - created_by
      - dataset
      - engine
      - figures
      - id
      - image_size
      - images
      - job
      - license
      - line
      - macro_f1
      - mean_average_precision
      - mean_average_precision_interval
      - micro_f1
      - multi_label
      - name
      - optimization
      - origin
      - parent
      - precision
      - preprocessing
      - score
      - size
      - source
      - split
      - task
      - teacher
      - temperature
      - thresholds
      - top1
      - top1_interval
      - top5
      - unknown_threshold
      - validation_images
      - validation_interval
      - validation_mean_average_precision
      - validation_score
      - validation_top1
      - warnings
    Endpoint:
      type: object
      properties:
        id:
          type: string
          description: For paging and the audit. Routes take its name.
        name:
          type: string
        model:
          type: string
          description: The live model.
        previous:
          type:
          - string
          - 'null'
          description: The model that a rollback goes to.
        revision:
          type: integer
          description: It rises with each change.
        origins:
          type: array
          description: The sites whose pages may call it.
          items:
            type: string
        status:
          type: string
          description: 'Of its health, as last checked: too_few, steady or drifting.'
        shadow:
          type:
          - string
          - 'null'
          description: A model that answers the same photos, unseen by the app.
        inbox:
          type:
          - string
          - 'null'
          description: Where photos are captured. With none, no photo is kept.
        capture_per_hour:
          type: integer
          description: The most photos to capture in an hour.
        capture_mb:
          type: number
          description: The most megabytes of captured photos.
        capture_days:
          type: number
          description: How long a captured photo waits for a label.
        capture_share:
          type: number
          description: The share of all photos to capture at random.
        retrain_after:
          type:
          - integer
          - 'null'
          description: Retrain whenever the inbox has this many new labels.
        retraining:
          type:
          - string
          - 'null'
          description: The training job of its last retraining.
        retraining_error:
          description: Why the rule could not queue its last retraining.
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        webhook_url:
          type:
          - string
          - 'null'
          description: Which is told when the status changes.
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
      required:
      - capture_days
      - capture_mb
      - capture_per_hour
      - capture_share
      - created_at
      - created_by
      - id
      - inbox
      - model
      - name
      - origins
      - previous
      - retrain_after
      - retraining
      - retraining_error
      - revision
      - shadow
      - status
      - webhook_url
    InboxClass:
      type: object
      properties:
        name:
          type: string
        labelled:
          type: integer
        suggested:
          type: integer
          description: Of the unlabelled images, apart from those that fit no class.
      required:
      - labelled
      - name
      - suggested
    InboxProgress:
      type: object
      properties:
        classes:
          type: array
          items:
            $ref: '#/components/schemas/InboxClass'
        fit_no_class:
          type: integer
          description: Unlabelled images that are unlike those of every class.
        without_features:
          type: integer
          description: Images that have no suggestion yet, as no worker has looked at them.
        accuracy:
          description: Of the unlabelled images' suggestions, by those that `next` asked at random.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        detector:
          type:
          - string
          - 'null'
          description: 'Of detection: the model that suggests boxes now.'
        outdated:
          type: integer
          description: Unlabelled images that this detector has not seen.
        advice:
          type: string
          description: What to do next, for people.
      required:
      - accuracy
      - advice
      - classes
      - detector
      - fit_no_class
      - outdated
      - without_features
    Inbox:
      type: object
      properties:
        id:
          type: string
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        name:
          type: string
        classes:
          type: array
          items:
            type: string
        descriptions:
          type: object
          description: What some classes look like, in words.
          additionalProperties:
            type: string
        fixed_classes:
          type: boolean
          description: Whether a label must be one of `classes`. If not, it makes a class.
        task:
          type: string
        model:
          type: string
          description: The frozen network that looks at the images.
        detector:
          type:
          - string
          - 'null'
          description: The model that is named to suggest boxes.
        dataset:
          type:
          - string
          - 'null'
          description: The version that it was made for, or that its last commit made.
        committing:
          type:
          - string
          - 'null'
          description: The dataset that a commit is making.
        owned:
          type: boolean
          description: Whether it belongs to a Custom Vision project, and so takes only labels here.
        has_boxes:
          type: boolean
          description: Whether an answer is an image's `boxes`, and not its labels.
        images:
          type: integer
        labelled:
          type: integer
          description: By people.
        skipped:
          type: integer
        uncommitted:
          type: integer
          description: People's labels that the next commit will give to the dataset.
        jobs:
          type: array
          description: The unfinished jobs that add images or read words.
          items:
            type: string
        progress:
          description: Null in a list.
          anyOf:
          - $ref: '#/components/schemas/InboxProgress'
          - type: 'null'
      required:
      - classes
      - committing
      - created_at
      - created_by
      - dataset
      - descriptions
      - detector
      - fixed_classes
      - has_boxes
      - id
      - images
      - jobs
      - labelled
      - model
      - name
      - owned
      - progress
      - skipped
      - task
      - uncommitted
    JobSpec:
      type: object
      properties:
        dataset:
          type:
          - string
          - 'null'
        model:
          type: string
        device:
          type: string
        runtime:
          type: string
        preset:
          type:
          - string
          - 'null'
        teacher:
          type:
          - string
          - 'null'
        inbox:
          type:
          - string
          - 'null'
        unlabelled_images:
          type:
          - integer
          - 'null'
        strategy:
          type:
          - string
          - 'null'
        epochs:
          type:
          - integer
          - 'null'
        batch_size:
          type:
          - integer
          - 'null'
        learning_rate:
          type:
          - number
          - 'null'
        optimizer:
          type:
          - string
          - 'null'
        weight_decay:
          type:
          - number
          - 'null'
        label_smoothing:
          type:
          - number
          - 'null'
        image_size:
          type:
          - integer
          - 'null'
        tile_size:
          type:
          - integer
          - 'null'
        normal_class:
          type:
          - string
          - 'null'
        false_alarm_rate:
          type:
          - number
          - 'null'
        miss_cost:
          type:
          - number
          - 'null'
        convert_to_srgb:
          type:
          - boolean
          - 'null'
        augmentation:
          type:
          - string
          - 'null'
        head:
          type:
          - string
          - 'null'
        precision:
          type: string
        class_weighting:
          type:
          - string
          - 'null'
        cache_features:
          type:
          - boolean
          - 'null'
        skip_last_blocks:
          type:
          - boolean
          - 'null'
        early_stopping:
          type:
          - integer
          - 'null'
        time_budget_seconds:
          type:
          - number
          - 'null'
        seed:
          type:
          - integer
          - 'null'
        try_candidates:
          type:
          - boolean
          - 'null'
        endpoint:
          type:
          - string
          - 'null'
        allow_missing_classes:
          type:
          - boolean
          - 'null'
        chooses_model:
          type:
          - boolean
          - 'null'
        endpoint_id:
          type:
          - string
          - 'null'
        device_count:
          type:
          - integer
          - 'null'
        comparison:
          type:
          - string
          - 'null'
        steps:
          type:
          - integer
          - 'null'
        evaluation_images:
          type:
          - integer
          - 'null'
        inference_device:
          type:
          - string
          - 'null'
        max_accuracy_drop:
          type:
          - number
          - 'null'
        max_size_mb:
          type:
          - number
          - 'null'
        calibration_images:
          type:
          - integer
          - 'null'
        max_search_seconds:
          type:
          - number
          - 'null'
        engine:
          type:
          - string
          - 'null'
        batch_sizes:
          type:
          - array
          - 'null'
          items:
            type: integer
        streams:
          type:
          - array
          - 'null'
          items:
            type: integer
        seconds_per_point:
          type:
          - number
          - 'null'
        max_latency_ms:
          type:
          - number
          - 'null'
        precisions:
          type:
          - array
          - 'null'
          items:
            type: string
        split:
          type:
          - string
          - 'null'
        against:
          type:
          - string
          - 'null'
        name:
          type:
          - string
          - 'null'
        file:
          type:
          - string
          - 'null'
        architecture:
          type:
          - string
          - 'null'
        classes:
          type:
          - array
          - 'null'
          items:
            type: string
        outputs:
          type:
          - string
          - 'null'
        interpolation:
          type:
          - string
          - 'null'
        crop_mode:
          type:
          - string
          - 'null'
        crop_pct:
          type:
          - number
          - 'null'
        mean:
          type:
          - array
          - 'null'
          items:
            type: number
        std:
          type:
          - array
          - 'null'
          items:
            type: number
        channels:
          type:
          - string
          - 'null'
        multi_label:
          type:
          - boolean
          - 'null'
        if_better:
          type:
          - boolean
          - 'null'
        expected_model:
          type:
          - string
          - 'null'
        creates_endpoint:
          type:
          - boolean
          - 'null'
        chooses_dataset:
          type:
          - boolean
          - 'null'
        source:
          type:
          - string
          - 'null'
        source_name:
          type:
          - string
          - 'null'
        unknown_rate:
          type:
          - number
          - 'null'
        min_probability:
          type:
          - number
          - 'null'
        words:
          type:
          - string
          - 'null'
        detector:
          type:
          - string
          - 'null'
        refreshes:
          type:
          - boolean
          - 'null'
        exclude:
          type:
          - string
          - 'null'
        threshold:
          type:
          - number
          - 'null'
        format:
          type:
          - string
          - 'null'
        float_pixels:
          type:
          - string
          - 'null'
      required:
      - against
      - allow_missing_classes
      - architecture
      - augmentation
      - batch_size
      - batch_sizes
      - cache_features
      - calibration_images
      - channels
      - chooses_dataset
      - chooses_model
      - class_weighting
      - classes
      - comparison
      - convert_to_srgb
      - creates_endpoint
      - crop_mode
      - crop_pct
      - dataset
      - detector
      - device
      - device_count
      - early_stopping
      - endpoint
      - endpoint_id
      - engine
      - epochs
      - evaluation_images
      - exclude
      - expected_model
      - false_alarm_rate
      - file
      - float_pixels
      - format
      - head
      - if_better
      - image_size
      - inbox
      - inference_device
      - interpolation
      - label_smoothing
      - learning_rate
      - max_accuracy_drop
      - max_latency_ms
      - max_search_seconds
      - max_size_mb
      - mean
      - min_probability
      - miss_cost
      - model
      - multi_label
      - name
      - normal_class
      - optimizer
      - outputs
      - precision
      - precisions
      - preset
      - refreshes
      - runtime
      - seconds_per_point
      - seed
      - skip_last_blocks
      - source
      - source_name
      - split
      - std
      - steps
      - strategy
      - streams
      - teacher
      - threshold
      - tile_size
      - time_budget_seconds
      - try_candidates
      - unknown_rate
      - unlabelled_images
      - weight_decay
      - words
    Choice:
      type: object
      properties:
        value: {}
        reason:
          type: string
      required:
      - reason
      - value
    Progress:
      type: object
      properties:
        phase_done:
          type:
          - integer
          - 'null'
          description: Images done, in the phases features and evaluating.
        phase_total:
          type:
          - integer
          - 'null'
        epoch:
          type: integer
          description: The one under way, counted from 1.
        total_epochs:
          type:
          - integer
          - 'null'
        step:
          type: integer
        total_steps:
          type:
          - integer
          - 'null'
        loss:
          type:
          - number
          - 'null'
          description: The mean over this epoch so far.
        images_per_second:
          type:
          - number
          - 'null'
        eta_seconds:
          type:
          - number
          - 'null'
          description: Until the last training step. Null outside training.
      required:
      - epoch
      - eta_seconds
      - images_per_second
      - loss
      - phase_done
      - phase_total
      - step
      - total_epochs
      - total_steps
    Environment:
      type: object
      properties:
        device:
          type: string
        device_name:
          type: string
        precision:
          type: string
        threads:
          type: integer
        versions:
          type: object
          additionalProperties:
            type: string
        runtime:
          type: string
      required:
      - device
      - device_name
      - precision
      - runtime
      - threads
      - versions
    Peer:
      type: object
      properties:
        worker:
          type: string
        device:
          type: string
      required:
      - device
      - worker
    DeviceWait:
      type: object
      properties:
        worker:
          type: string
        started_at:
          type: string
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - finished_at
      - started_at
      - worker
    Attempt:
      type: object
      properties:
        number:
          type: integer
        worker:
          type: string
        device:
          type: string
        started_at:
          type: string
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        first_step:
          type: integer
          description: The steps that it took over from a checkpoint.
        peers:
          type: array
          description: The workers that train together with `worker`.
          items:
            $ref: '#/components/schemas/Peer'
        waits:
          type: array
          description: When it stood still, as other work had its device.
          items:
            $ref: '#/components/schemas/DeviceWait'
      required:
      - device
      - error
      - finished_at
      - first_step
      - number
      - peers
      - started_at
      - waits
      - worker
    TimeSpent:
      type: object
      properties:
        name:
          type: string
        seconds:
          type: number
        share:
          type: number
      required:
      - name
      - seconds
      - share
    Diagnosis:
      type: object
      properties:
        seconds:
          type: number
        parts:
          type: array
          description: The longest first.
          items:
            $ref: '#/components/schemas/TimeSpent'
        achieved_tflops:
          type: number
          description: While it was computing.
        peak_tflops:
          type: number
          description: Of a large matrix product on its device, in its precision.
        share_of_peak:
          type: number
        advice:
          description: The one change that would save most time.
          $ref: '#/components/schemas/Advice'
      required:
      - achieved_tflops
      - advice
      - parts
      - peak_tflops
      - seconds
      - share_of_peak
    Distillation:
      type: object
      properties:
        teacher:
          type: string
        teacher_score:
          description: On the same images as the student's `score`.
          $ref: '#/components/schemas/Score'
        teacher_size:
          type: integer
          description: In bytes.
        unlabelled_images:
          type: integer
          description: Of an inbox, on which it learned the teacher's answers.
      required:
      - teacher
      - teacher_score
      - teacher_size
      - unlabelled_images
    Point:
      type: object
      properties:
        batch_size:
          type: integer
        streams:
          type: integer
        requests:
          type: integer
          description: In flight at once.
        fps:
          type: number
        latency_ms_p50:
          type: number
          description: Of a whole batch.
        latency_ms_p95:
          type: number
        latency_ms_p99:
          type: number
        samples:
          type: integer
          description: The batches that were timed.
      required:
      - batch_size
      - fps
      - latency_ms_p50
      - latency_ms_p95
      - latency_ms_p99
      - requests
      - samples
      - streams
    ProfileSummary:
      type: object
      properties:
        precision:
          type: string
        inference_device:
          type: string
        device_name:
          type: string
        max_latency_ms:
          type:
          - number
          - 'null'
        best:
          description: Null if no point meets the bound.
          anyOf:
          - $ref: '#/components/schemas/Point'
          - type: 'null'
        quickest:
          description: By p95 latency.
          $ref: '#/components/schemas/Point'
        busy_cores:
          type:
          - number
          - 'null'
          description: Set if other work disturbed its host.
      required:
      - best
      - busy_cores
      - device_name
      - inference_device
      - max_latency_ms
      - precision
      - quickest
    Candidate:
      type: object
      properties:
        precision:
          type: string
        best:
          anyOf:
          - $ref: '#/components/schemas/Point'
          - type: 'null'
        validation_drop:
          type:
          - number
          - 'null'
        busy_cores:
          type:
          - number
          - 'null'
          description: Set if other work disturbed its measurement.
        verdict:
          type: string
      required:
      - best
      - busy_cores
      - precision
      - validation_drop
      - verdict
    PartOfEvidence:
      type: object
      properties:
        score:
          $ref: '#/components/schemas/Score'
        live_score:
          $ref: '#/components/schemas/Score'
        verdict:
          type: string
          description: better, worse or undecided.
        p_value:
          type: number
      required:
      - live_score
      - p_value
      - score
      - verdict
    Evidence:
      type: object
      properties:
        dataset:
          type: string
          description: Or the inbox, if the labels of a shadow's disagreements decided.
        score:
          $ref: '#/components/schemas/Score'
        live_model:
          type: string
        live_score:
          description: Each model misses the labels that it does not serve.
          $ref: '#/components/schemas/Score'
        verdict:
          type: string
          description: better, worse or undecided.
        p_value:
          type: number
        caution:
          type:
          - string
          - 'null'
          description: Set if it is not known what a model trained on, as for an upload.
        warnings:
          type: array
          description: What else to know of the new model, and of how the two were scored.
          items:
            type: string
        new_images:
          description: Those that the live model's dataset lacks, if there are both new and old images.
          anyOf:
          - $ref: '#/components/schemas/PartOfEvidence'
          - type: 'null'
        old_images:
          anyOf:
          - $ref: '#/components/schemas/PartOfEvidence'
          - type: 'null'
        split:
          type: string
        images:
          type: integer
        top1:
          type:
          - number
          - 'null'
          description: Of classification, as are the next three.
        top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        live_top1:
          type:
          - number
          - 'null'
        live_top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label, as is the next.
        live_mean_average_precision:
          type:
          - number
          - 'null'
      required:
      - caution
      - dataset
      - images
      - live_mean_average_precision
      - live_model
      - live_score
      - live_top1
      - live_top1_interval
      - mean_average_precision
      - new_images
      - old_images
      - p_value
      - score
      - split
      - top1
      - top1_interval
      - verdict
      - warnings
    ExportedFile:
      type: object
      properties:
        name:
          type: string
        format:
          type: string
        precision:
          type: string
        size:
          type: integer
          description: In bytes.
      required:
      - format
      - name
      - precision
      - size
    JobResult:
      type: object
      properties:
        task:
          type:
          - string
          - 'null'
          description: One of classification, multi_label, anomaly, detection.
        score:
          description: On the test split, or on validation if there is no test split.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        figures:
          type:
          - object
          - 'null'
          description: The task's other metrics, by name.
          additionalProperties:
            type: number
        split:
          type:
          - string
          - 'null'
          description: Of `score`.
        images:
          type:
          - integer
          - 'null'
          description: Of `score`.
        top1:
          type:
          - number
          - 'null'
          description: Of classification, as are the next three.
        top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        top5:
          type:
          - number
          - 'null'
          description: Null with five classes or fewer.
        balanced_accuracy:
          type:
          - number
          - 'null'
          description: The mean of the classes' recalls.
        mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label, as are the next three.
        mean_average_precision_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        macro_f1:
          type:
          - number
          - 'null'
          description: The mean of the labels' F1 scores, at their thresholds.
        micro_f1:
          type:
          - number
          - 'null'
          description: The F1 score of all labels' decisions together.
        validation_score:
          description: The score to choose among models by.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        validation_top1:
          type:
          - number
          - 'null'
          description: Of classification.
        validation_mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label.
        validation_images:
          type:
          - integer
          - 'null'
        validation_interval:
          type:
          - array
          - 'null'
          description: Of `validation_top1`.
          items:
            type: number
        model:
          type:
          - string
          - 'null'
          description: The id of the model that it made.
        line:
          description: Between good parts and the rest, with its misses and false alarms.
          anyOf:
          - $ref: '#/components/schemas/Line'
          - type: 'null'
        seen_images:
          type:
          - integer
          - 'null'
          description: Left out of the scores, as a model trained on them or on their likes.
        warnings:
          type: array
          description: Why the score may mean less than it seems to.
          items:
            $ref: '#/components/schemas/Advice'
        diagnosis:
          description: Of training.
          anyOf:
          - $ref: '#/components/schemas/Diagnosis'
          - type: 'null'
        likely_wrong_labels:
          type:
          - integer
          - 'null'
          description: How many the job's metrics list.
        promotion:
          type:
          - string
          - 'null'
          description: 'Of training with an `endpoint`: the id of the job that may move it.'
        export:
          type:
          - string
          - 'null'
          description: 'Of the preset small: the id of the job that makes its LiteRT file.'
        distillation:
          description: Of training with a `teacher`.
          anyOf:
          - $ref: '#/components/schemas/Distillation'
          - type: 'null'
        optimization:
          description: Of optimize, ship and export.
          anyOf:
          - $ref: '#/components/schemas/Optimization'
          - type: 'null'
        profile:
          description: Of profile and ship. /v1/profiles/{id} has the detail.
          anyOf:
          - $ref: '#/components/schemas/ProfileSummary'
          - type: 'null'
        candidates:
          type:
          - array
          - 'null'
          description: The precisions that ship weighed.
          items:
            $ref: '#/components/schemas/Candidate'
        verdict:
          type:
          - string
          - 'null'
          description: 'Of a model against another: better, worse or undecided.'
        promoted:
          type:
          - boolean
          - 'null'
          description: 'Of promote: whether the endpoint moved.'
        evidence:
          description: 'Of promote: how the model did against the live one.'
          anyOf:
          - $ref: '#/components/schemas/Evidence'
          - type: 'null'
        labelled_images:
          type:
          - integer
          - 'null'
          description: 'Of label: the rows of predictions.csv.'
        unknown_images:
          type:
          - integer
          - 'null'
          description: How many of those are unlike the training images.
        unreadable_files:
          type:
          - integer
          - 'null'
          description: 'Of label: the rows of unreadable.csv.'
        added_images:
          type:
          - integer
          - 'null'
          description: Of inbox.
        already_there:
          type:
          - integer
          - 'null'
          description: 'Of inbox: files whose bytes the inbox or its dataset had, which are held once.'
        findings:
          type:
          - array
          - 'null'
          description: 'Of inbox: the files that were skipped, and the copies.'
          items:
            $ref: '#/components/schemas/DatasetWarning'
        file:
          description: Of export.
          anyOf:
          - $ref: '#/components/schemas/ExportedFile'
          - type: 'null'
      required:
      - added_images
      - already_there
      - balanced_accuracy
      - candidates
      - diagnosis
      - distillation
      - evidence
      - export
      - figures
      - file
      - findings
      - images
      - labelled_images
      - likely_wrong_labels
      - line
      - macro_f1
      - mean_average_precision
      - mean_average_precision_interval
      - micro_f1
      - model
      - optimization
      - profile
      - promoted
      - promotion
      - score
      - seen_images
      - split
      - task
      - top1
      - top1_interval
      - top5
      - unknown_images
      - unreadable_files
      - validation_images
      - validation_interval
      - validation_mean_average_precision
      - validation_score
      - validation_top1
      - verdict
      - warnings
    Checkpoint:
      type: object
      properties:
        step:
          type: integer
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - step
    Job:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - paused
          - succeeded
          - failed
          - cancelled
        phase:
          type:
          - string
          - 'null'
          description: What a running job is doing.
        waiting_for:
          type:
          - string
          - 'null'
          description: What a queued job is waiting for, in words.
        attempt:
          type: integer
          description: How many times it has been started.
        spec:
          description: What was asked for.
          $ref: '#/components/schemas/JobSpec'
        plan:
          type:
          - object
          - 'null'
          description: What each option became, and why.
          additionalProperties:
            $ref: '#/components/schemas/Choice'
        progress:
          $ref: '#/components/schemas/Progress'
        worker:
          type:
          - string
          - 'null'
        environment:
          anyOf:
          - $ref: '#/components/schemas/Environment'
          - type: 'null'
        cpu_fallbacks:
          type: array
          description: Operations that its device left to the CPU.
          items:
            type: string
        attempts:
          type: array
          items:
            $ref: '#/components/schemas/Attempt'
        result:
          anyOf:
          - $ref: '#/components/schemas/JobResult'
          - type: 'null'
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        checkpoint:
          description: The latest, while it may be needed.
          anyOf:
          - $ref: '#/components/schemas/Checkpoint'
          - type: 'null'
        retry_of:
          type:
          - string
          - 'null'
        priority:
          type: integer
        max_wait_seconds:
          type:
          - number
          - 'null'
        max_run_seconds:
          type:
          - number
          - 'null'
        metadata:
          type: object
          additionalProperties: {}
        created_at:
          type: string
          format: date-time
        started_at:
          type:
          - string
          - 'null'
          format: date-time
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        sweep:
          type:
          - string
          - 'null'
          description: The sweep that it is a trial of.
        pruned:
          type: boolean
          description: Its sweep stopped it early, as hopeless.
      required:
      - attempt
      - attempts
      - checkpoint
      - cpu_fallbacks
      - created_at
      - created_by
      - environment
      - error
      - finished_at
      - id
      - kind
      - max_run_seconds
      - max_wait_seconds
      - metadata
      - phase
      - plan
      - priority
      - progress
      - pruned
      - result
      - retry_of
      - spec
      - started_at
      - status
      - sweep
      - waiting_for
      - worker
    Overview:
      type: object
      properties:
        id:
          type: string
          description: Of the dataset's first version, or of the inbox while that has no dataset.
        name:
          type: string
        task:
          type:
          - string
          - 'null'
          description: Null until its data has been read.
        next_step:
          $ref: '#/components/schemas/NextStep'
        dataset:
          description: The latest version that is ready.
          anyOf:
          - $ref: '#/components/schemas/Dataset'
          - type: 'null'
        versions:
          type: array
          description: The newest 10, failed ones too.
          items:
            $ref: '#/components/schemas/DatasetSummary'
        version_count:
          type: integer
        tries:
          type: array
          description: The newest 10 uploads that failed, or were read again and never used.
          items:
            $ref: '#/components/schemas/DatasetSummary'
        best_model:
          description: By validation score, of the latest version that has a trained model.
          anyOf:
          - $ref: '#/components/schemas/Model'
          - type: 'null'
        best_model_version:
          type:
          - integer
          - 'null'
          description: The number of that version. Null if it has been deleted.
        models_compared:
          type: integer
          description: 'That version''s models that it was chosen from: up to 200.'
        endpoints:
          type: array
          description: Those that serve a model of it, or that its best model was offered to.
          items:
            $ref: '#/components/schemas/Endpoint'
        inboxes:
          type: array
          description: The newest 10, without their `progress`.
          items:
            $ref: '#/components/schemas/Inbox'
        jobs:
          type: array
          description: The newest 10 that have not finished.
          items:
            $ref: '#/components/schemas/Job'
      required:
      - best_model
      - best_model_version
      - dataset
      - endpoints
      - id
      - inboxes
      - jobs
      - models_compared
      - name
      - next_step
      - task
      - tries
      - version_count
      - versions
    OverviewList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Overview'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    DatasetImport:
      type: object
      properties:
        source:
          type: string
          minLength: 1
          maxLength: 2000
          description: An upload's id, an s3:// archive or prefix, a built-in's name, or the id of a dataset to
            read again.
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The dataset's name, for people. It need not be unique.
        validation_fraction:
          type:
          - number
          - 'null'
          minimum: 0.001
          maximum: 0.9
          description: The share of each class to validate on, where there is no validation split.
        split_seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: Chooses the validation images. Default 0.
        layout:
          type: string
          enum:
          - folders
          - csv
          - list
          - coco
          - voc
          - stanford_cars
          - idx
          - json
          - cvat
          - yolo
          - parquet
          - file_names
          - traindock
          description: How the labels are given. By default it is detected.
        labels:
          type: string
          minLength: 1
          maxLength: 2000
          description: The label files to use, with commas between. By default, all that name images.
        file_column:
          type: string
          minLength: 1
          maxLength: 200
          description: 'The table''s column of file names: its header, or its number from 1.'
        label_column:
          type: string
          minLength: 1
          maxLength: 2000
          description: The table's column of labels, or its one-hot columns with commas between.
        label_separator:
          type: string
          enum:
          - semicolon
          - comma
          - space
          - none
          description: What stands between the labels in one cell. By default, detected.
        no_label:
          type: string
          minLength: 1
          maxLength: 200
          description: Words that mean that an image has no label, such as nan, with commas between. `blank` means
            none do.
        blank_rows:
          type: string
          enum:
          - negative
          - skip
          description: With several labels or boxes, whether an image with none is an example of no class, or is
            left out.
        uncertain:
          type: string
          enum:
          - positive
          - negative
          - skip
          description: 'What -1 or ? means in columns of 1 and 0: the label applies, it does not, or the image is
            left out.'
        annotators:
          type: string
          enum:
          - majority
          - union
          - skip
          description: 'Where annotators disagree: take the majority''s labels, take all their labels, or leave
            the image out.'
        class_names:
          type: string
          minLength: 1
          maxLength: 2000
          description: The file that names numbered or coded classes. By default, detected.
        encoding:
          type: string
          description: The encoding of names and label files that are not Unicode, such as gbk.
        box_frame:
          type: string
          enum:
          - upright
          - stored
          description: Whether boxes were drawn after or before an image's EXIF turn.
        box_format:
          type: string
          enum:
          - xywh
          - cxcywh
          - xyxy
          description: 'What a box''s four numbers are, where a file leaves it open: a corner and a size, the centre
            and a size, or two corners.'
        stated_size:
          type: string
          enum:
          - stretch
          - ignore
          description: 'Where a label file states another size than its image has: stretch the boxes to fit, or
            ignore that size.'
        strict:
          type: boolean
          description: Refuse the dataset, where otherwise a damaged or missing file would be skipped.
        label_pattern:
          type: string
          description: Where each image's path has its class, such as {split}/{label}.*.jpg.
        exclude:
          type: string
          minLength: 1
          maxLength: 2000
          description: Files and folders to leave out, as globs with commas between. A leading ! keeps them.
        group_column:
          type: string
          minLength: 1
          maxLength: 200
          description: A table's column, such as a patient's id, whose groups a made split keeps whole.
        pixel_range:
          type: string
          description: The values that become black and white in images of over 8 bits, such as 0,4095.
        task:
          type: string
          enum:
          - classification
          - multi_label
          - anomaly
          - detection
          description: What a model is to learn from the dataset. By default, detected.
        normal_class:
          type: string
          minLength: 1
          maxLength: 1000
          description: With the task anomaly, the class of the good parts. By default, detected.
        multi_label:
          type:
          - boolean
          - 'null'
          description: Whether an image may have several labels, or none. Boxes then label whole images. By default,
            detected.
        max_loss:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The largest share of the labelled images that may be missing or damaged. Default 0.05.
        find_relatives:
          type: boolean
          description: Find related images, such as a clip's frames, from tables, file names and the pictures. Default
            True.
      required:
      - source
      additionalProperties: false
    DatasetList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Dataset'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    ClassCounts:
      type: object
      properties:
        label:
          type: string
        train:
          type: integer
        validation:
          type: integer
        test:
          type: integer
        boxes:
          type:
          - integer
          - 'null'
          description: In all splits, if the task has boxes.
      required:
      - boxes
      - label
      - test
      - train
      - validation
    Pixels:
      type: object
      properties:
        min:
          type: integer
        median:
          type: integer
        max:
          type: integer
      required:
      - max
      - median
      - min
    DuplicateFile:
      type: object
      properties:
        name:
          type: string
        split:
          type: string
        label:
          type: string
      required:
      - label
      - name
      - split
    DuplicateGroup:
      type: object
      properties:
        kind:
          type: string
          description: exact, if all are the same bytes, or near.
        in_two_splits:
          type: boolean
        under_two_labels:
          type: boolean
          description: Or with different boxes.
        count:
          type: integer
        files:
          type: array
          description: The first 20.
          items:
            $ref: '#/components/schemas/DuplicateFile'
      required:
      - count
      - files
      - in_two_splits
      - kind
      - under_two_labels
    DatasetReport:
      type: object
      properties:
        layout:
          type: string
        classes:
          type: array
          items:
            $ref: '#/components/schemas/ClassCounts'
        imbalance:
          type: number
          description: The largest class's training images over the smallest's.
        widths:
          $ref: '#/components/schemas/Pixels'
        heights:
          $ref: '#/components/schemas/Pixels'
        ignored_files:
          type: integer
          description: What operating systems and tools leave in folders.
        duplicates:
          type: array
          description: The first 1,000, with conflicts first.
          items:
            $ref: '#/components/schemas/DuplicateGroup'
        warnings:
          type: array
          description: The dataset's, with up to 1,000 examples each.
          items:
            $ref: '#/components/schemas/DatasetWarning'
        roles:
          type: array
          description: How each folder and label file was read.
          items:
            $ref: '#/components/schemas/FileRole'
        pixel_range:
          type:
          - array
          - 'null'
          description: The values that become 0 and 255 in images of over 8 bits.
          items:
            type: number
        relatives:
          type: array
          description: What showed that images are related.
          items:
            $ref: '#/components/schemas/Grouping'
      required:
      - classes
      - duplicates
      - heights
      - ignored_files
      - imbalance
      - layout
      - pixel_range
      - relatives
      - roles
      - warnings
      - widths
    WebhookRequest:
      type: object
      properties:
        url:
          type: string
        secret:
          type: string
          description: It is never returned.
        statuses:
          type: array
          description: 'A message is sent when the job changes to one of these. Default: the final three.'
          items:
            type: string
            enum:
            - queued
            - running
            - paused
            - succeeded
            - failed
            - cancelled
            description: A status.
      required:
      - secret
      - url
      additionalProperties: false
    ReviewRequest:
      type: object
      properties:
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: The pretrained backbone that looks at the images. Default dinov2_small.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    BoxRequest:
      type: object
      properties:
        label:
          type: string
          minLength: 1
          maxLength: 500
          description: Its class.
        box:
          type: array
          minItems: 4
          maxItems: 4
          description: Left, top, right and bottom, as shares of the upright image.
          items:
            type: number
            minimum: 0.0
            maximum: 1.0
            description: A share of the image's width or height.
        crowd:
          type: boolean
          description: It holds many objects. A detector neither learns from it, nor is scored in it.
        difficult:
          type: boolean
          description: A detector may find it or miss it, and its score stays the same.
      required:
      - box
      - label
      additionalProperties: false
    ReadingRequest:
      type: object
      properties:
        validation_fraction:
          type:
          - number
          - 'null'
          minimum: 0.001
          maximum: 0.9
          description: The share of each class to validate on, where there is no validation split.
        split_seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: Chooses the validation images. Default 0.
        layout:
          type: string
          enum:
          - folders
          - csv
          - list
          - coco
          - voc
          - stanford_cars
          - idx
          - json
          - cvat
          - yolo
          - parquet
          - file_names
          - traindock
          description: How the labels are given. By default it is detected.
        labels:
          type: string
          minLength: 1
          maxLength: 2000
          description: The label files to use, with commas between. By default, all that name images.
        file_column:
          type: string
          minLength: 1
          maxLength: 200
          description: 'The table''s column of file names: its header, or its number from 1.'
        label_column:
          type: string
          minLength: 1
          maxLength: 2000
          description: The table's column of labels, or its one-hot columns with commas between.
        label_separator:
          type: string
          enum:
          - semicolon
          - comma
          - space
          - none
          description: What stands between the labels in one cell. By default, detected.
        no_label:
          type: string
          minLength: 1
          maxLength: 200
          description: Words that mean that an image has no label, such as nan, with commas between. `blank` means
            none do.
        blank_rows:
          type: string
          enum:
          - negative
          - skip
          description: With several labels or boxes, whether an image with none is an example of no class, or is
            left out.
        uncertain:
          type: string
          enum:
          - positive
          - negative
          - skip
          description: 'What -1 or ? means in columns of 1 and 0: the label applies, it does not, or the image is
            left out.'
        annotators:
          type: string
          enum:
          - majority
          - union
          - skip
          description: 'Where annotators disagree: take the majority''s labels, take all their labels, or leave
            the image out.'
        class_names:
          type: string
          minLength: 1
          maxLength: 2000
          description: The file that names numbered or coded classes. By default, detected.
        encoding:
          type: string
          description: The encoding of names and label files that are not Unicode, such as gbk.
        box_frame:
          type: string
          enum:
          - upright
          - stored
          description: Whether boxes were drawn after or before an image's EXIF turn.
        box_format:
          type: string
          enum:
          - xywh
          - cxcywh
          - xyxy
          description: 'What a box''s four numbers are, where a file leaves it open: a corner and a size, the centre
            and a size, or two corners.'
        stated_size:
          type: string
          enum:
          - stretch
          - ignore
          description: 'Where a label file states another size than its image has: stretch the boxes to fit, or
            ignore that size.'
        strict:
          type: boolean
          description: Refuse the dataset, where otherwise a damaged or missing file would be skipped.
        label_pattern:
          type: string
          description: Where each image's path has its class, such as {split}/{label}.*.jpg.
        exclude:
          type: string
          minLength: 1
          maxLength: 2000
          description: Files and folders to leave out, as globs with commas between. A leading ! keeps them.
        group_column:
          type: string
          minLength: 1
          maxLength: 200
          description: A table's column, such as a patient's id, whose groups a made split keeps whole.
        pixel_range:
          type: string
          description: The values that become black and white in images of over 8 bits, such as 0,4095.
        task:
          type: string
          enum:
          - classification
          - multi_label
          - anomaly
          - detection
          description: What a model is to learn from the dataset. By default, detected.
        normal_class:
          type: string
          minLength: 1
          maxLength: 1000
          description: With the task anomaly, the class of the good parts. By default, detected.
        multi_label:
          type:
          - boolean
          - 'null'
          description: Whether an image may have several labels, or none. Boxes then label whole images. By default,
            detected.
        max_loss:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The largest share of the labelled images that may be missing or damaged. Default 0.05.
        find_relatives:
          type: boolean
          description: Find related images, such as a clip's frames, from tables, file names and the pictures. Default
            True.
      additionalProperties: false
    VersionRequest:
      type: object
      properties:
        add:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of an upload with images to add, in any layout that a dataset may have.
        add_to:
          description: The class of every image in `add`, whatever its folder, or a list of labels.
        labels:
          type: object
          description: 'Images'' new labels, by their names: one, or a list.'
          additionalProperties: {}
        labels_table:
          type: string
          description: More of them, as a CSV or .xlsx table of file,label in base64.
        boxes:
          type: object
          description: 'With the task detection: all of each image''s boxes, by its name. [] is no object.'
          additionalProperties:
            type: array
            maxItems: 2000
            items:
              $ref: '#/components/schemas/BoxRequest'
        remove:
          type: array
          description: The names of images to leave out.
          items:
            type: string
        rename_classes:
          type: object
          description: New names by old ones. Equal names merge classes.
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 500
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The new version's name. By default, its parent's.
        options:
          description: How to read `add`, if not as before.
          $ref: '#/components/schemas/ReadingRequest'
        known_images:
          type: string
          enum:
          - follow
          - keep
          - overwrite
          description: What `add` does to images that the dataset has, or has removed. follow, the default, takes
            only what has changed in the folder since it was last given. keep takes nothing, and overwrite everything.
        latest:
          type: boolean
          description: If this version has a later one, apply the change to the latest version.
        branch:
          type: boolean
          description: If this version has a later one, start from this one all the same, without the later changes.
      additionalProperties: false
    LabelledBox:
      type: object
      properties:
        label:
          type: string
        box:
          type: array
          description: Left, top, right and bottom, as shares of the upright image.
          items:
            type: number
        crowd:
          type: boolean
          description: It holds many objects. A detector neither learns from it, nor is scored in it.
        difficult:
          type: boolean
          description: A detector may find it or miss it, and its score stays the same.
      required:
      - box
      - crowd
      - difficult
      - label
    DatasetImage:
      type: object
      properties:
        number:
          type: integer
          description: From 1.
        name:
          type: string
          description: The file's, in the dataset as it was given.
        label:
          type: string
          description: Several have semicolons between them. With none, it is empty.
        split:
          type: string
        labels:
          type: array
          items:
            type: string
        labelled_by:
          type: string
          description: 'Empty if the label came with the files. From an inbox: person, person_hard or model.'
        boxes:
          type:
          - array
          - 'null'
          description: Null unless the task has boxes.
          items:
            $ref: '#/components/schemas/LabelledBox'
      required:
      - boxes
      - label
      - labelled_by
      - labels
      - name
      - number
      - split
    DatasetImageList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/DatasetImage'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    InboxRequest:
      type: object
      properties:
        classes:
          type: array
          maxItems: 1000
          description: The classes' names. With them, there are suggestions before any label.
          items:
            type: string
            minLength: 1
            maxLength: 500
        descriptions:
          type: object
          maxLength: 1000
          description: What some classes look like, by their names, such as `a dented can` for NG3.
          additionalProperties:
            type: string
            maxLength: 300
        fixed_classes:
          type: boolean
          description: Whether a label must be one of `classes`. By default, if the inbox is made with any.
        task:
          type: string
          enum:
          - classification
          - multi_label
          - anomaly
          - detection
          description: By default the dataset's, or else classification until an image gets two labels.
        detector:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The model that suggests boxes. By default the newest that trained on its dataset.
        multi_label:
          type: boolean
          description: 'Another way to give `task`: whether an image may have several labels, or none.'
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The inbox's name, for people. A dataset that it starts gets it too.
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of a dataset that it belongs to. Its classes and its labels then teach the suggestions.
        model:
          type: string
          enum:
          - siglip2_base
          - dinov2_small
          description: The network. dinov2_small is faster, cannot read words, and is detection's default.
      required:
      - name
      additionalProperties: false
    InboxList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Inbox'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    InboxUpdateRequest:
      type: object
      properties:
        classes:
          type: array
          maxItems: 1000
          description: The classes' names. With them, there are suggestions before any label.
          items:
            type: string
            minLength: 1
            maxLength: 500
        descriptions:
          type: object
          maxLength: 1000
          description: What some classes look like, by their names, such as `a dented can` for NG3.
          additionalProperties:
            type: string
            maxLength: 300
        fixed_classes:
          type: boolean
          description: Whether a label must be one of `classes`. By default, if the inbox is made with any.
        task:
          type: string
          enum:
          - classification
          - multi_label
          - anomaly
          - detection
          description: By default the dataset's, or else classification until an image gets two labels.
        detector:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The model that suggests boxes. By default the newest that trained on its dataset.
        multi_label:
          type: boolean
          description: 'Another way to give `task`: whether an image may have several labels, or none.'
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The inbox's name, for people. A dataset that it starts gets it too.
        rename_classes:
          type: object
          maxLength: 1000
          description: New names by old ones, applied first. Equal names merge classes.
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 500
      additionalProperties: false
    InboxImagesRequest:
      type: object
      properties:
        source:
          type: string
          minLength: 1
          maxLength: 2000
          description: An upload's id, an s3:// archive or prefix, or a dataset's id for the images that it left
            unused.
        source_name:
          type: string
          minLength: 1
          maxLength: 200
          description: What to call the source, such as its folder's name.
        exclude:
          type: string
          minLength: 1
          maxLength: 2000
          description: Files and folders to leave out, as globs with commas between.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      required:
      - source
      additionalProperties: false
    PredictedBox:
      type: object
      properties:
        label:
          type: string
        probability:
          type: number
        box:
          type: array
          description: Left, top, right and bottom, as shares of the upright image.
          items:
            type: number
      required:
      - box
      - label
      - probability
    Prediction:
      type: object
      properties:
        label:
          type: string
        probability:
          type: number
      required:
      - label
      - probability
    Captured:
      type: object
      properties:
        endpoint:
          type: string
          description: Its id.
        prediction:
          type: string
          description: Its id.
        model:
          type: string
        time:
          type: string
          format: date-time
        reasons:
          type: array
          description: doubtful, unknown, drifted, random, feedback, disagreement or requested.
          items:
            type: string
        labels:
          type: array
          description: The model's answer.
          items:
            type: string
        predictions:
          type: array
          description: Its likeliest classes.
          items:
            $ref: '#/components/schemas/Prediction'
        unknown:
          type:
          - boolean
          - 'null'
        boxes:
          type:
          - array
          - 'null'
          description: A detector's, at its own thresholds.
          items:
            $ref: '#/components/schemas/PredictedBox'
        shadow_model:
          type:
          - string
          - 'null'
          description: A shadow model that gave another answer.
        shadow_labels:
          type:
          - array
          - 'null'
          items:
            type: string
        shadow_boxes:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/PredictedBox'
        feedback:
          type:
          - array
          - 'null'
          description: The labels that the app sent.
          items:
            type: string
        feedback_boxes:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/LabelledBox'
        application:
          type:
          - string
          - 'null'
          description: As Custom Vision's API names the caller.
      required:
      - application
      - boxes
      - endpoint
      - feedback
      - feedback_boxes
      - labels
      - model
      - prediction
      - predictions
      - reasons
      - shadow_boxes
      - shadow_labels
      - shadow_model
      - time
      - unknown
    InboxImage:
      type: object
      properties:
        id:
          type: string
          description: Its file's SHA-256.
        name:
          type: string
          description: Its path in the source that it came from.
        label:
          type:
          - string
          - 'null'
          description: A person's. Several have semicolons between them. Null until one is given.
        labels:
          type:
          - array
          - 'null'
          items:
            type: string
        boxes:
          type:
          - array
          - 'null'
          description: 'Of detection: a person''s. Empty if it shows no object.'
          items:
            $ref: '#/components/schemas/LabelledBox'
        skipped:
          type: boolean
          description: Whether a person said that it is of no class. No commit takes it.
        labelled_by:
          type:
          - string
          - 'null'
          description: The key's name.
        suggested:
          type:
          - string
          - 'null'
          description: As `label`. That of a labelled image comes from the other images' labels.
        suggested_labels:
          type:
          - array
          - 'null'
          items:
            type: string
        suggested_boxes:
          type:
          - array
          - 'null'
          description: Of detection, in place of `suggested`.
          items:
            $ref: '#/components/schemas/PredictedBox'
        suggested_by:
          type:
          - string
          - 'null'
          description: 'Of those boxes: a model''s id, or feedback, whose probabilities are 1.'
        probability:
          type:
          - number
          - 'null'
          description: An estimate, that the suggestion is right. Null if an endpoint or an app gave it. Of boxes,
            it is the detector's confidence.
        likeliest:
          type: array
          description: Up to three classes, the likeliest first.
          items:
            type: string
        fits_no_class:
          type: boolean
          description: Whether it is unlike the images of every class.
        copy_of:
          type:
          - string
          - 'null'
          description: The name of an image that shows the same picture.
        committed:
          type: boolean
          description: Whether a commit has given it to the dataset, with this label or another.
        captured:
          description: 'If an endpoint kept it: why, and what was said of it.'
          anyOf:
          - $ref: '#/components/schemas/Captured'
          - type: 'null'
        reason:
          type:
          - string
          - 'null'
          description: 'Of `next`: variety, unsure, fits_no_class, random or likeliest.'
        similarity:
          type:
          - number
          - 'null'
          description: Of a search. It only orders the images.
      required:
      - boxes
      - captured
      - committed
      - copy_of
      - fits_no_class
      - id
      - label
      - labelled_by
      - labels
      - likeliest
      - name
      - probability
      - reason
      - similarity
      - skipped
      - suggested
      - suggested_boxes
      - suggested_by
      - suggested_labels
    InboxImageList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/InboxImage'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    InboxGroup:
      type: object
      properties:
        number:
          type: integer
          description: From 1, for the largest. The groups change when images are added or deleted.
        images:
          type: integer
        unlabelled:
          type: integer
        examples:
          type: array
          description: The most typical, unlabelled ones first.
          items:
            $ref: '#/components/schemas/InboxImage'
      required:
      - examples
      - images
      - number
      - unlabelled
    InboxGroupList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/InboxGroup'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    InboxLabelsRequest:
      type: object
      properties:
        labels:
          type: object
          maxLength: 200000
          description: 'By the images'' names or ids: a label, a list, or null to take the answer back.'
          additionalProperties: {}
        boxes:
          type: object
          maxLength: 200000
          description: 'Of detection, in place of `labels`: all of an image''s boxes, [] for none, or null.'
          additionalProperties:
            type:
            - array
            - 'null'
            maxItems: 2000
            items:
              $ref: '#/components/schemas/BoxRequest'
        skip:
          type: array
          maxItems: 200000
          description: Images that are of no class. They are not asked about again, or committed.
          items:
            type: string
      additionalProperties: false
    InboxSuggestionsRequest:
      type: object
      properties:
        detector:
          type: string
          minLength: 1
          maxLength: 200
          description: A model to name as the inbox's `detector` first.
      additionalProperties: false
    InboxWordsRequest:
      type: object
      properties:
        words:
          type: string
          minLength: 1
          maxLength: 300
          description: What to look for, such as `a torn label`.
      required:
      - words
      additionalProperties: false
    InboxCommitRequest:
      type: object
      properties:
        accept_suggestions:
          type: boolean
          description: Give the unlabelled images too, with a model's labels. They are only trained on.
        min_probability:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: Accept only the suggestions that are at least so probable.
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The dataset's name. By default that of the version before, or else the inbox's.
      additionalProperties: false
    UploadRequest:
      type: object
      properties:
        size:
          type: integer
          minimum: 1
          maximum: 9007199254740992
          description: Of the whole file, in bytes.
      required:
      - size
      additionalProperties: false
    Part:
      type: object
      properties:
        number:
          type: integer
        size:
          type: integer
        sha256:
          type: string
      required:
      - number
      - sha256
      - size
    Upload:
      type: object
      properties:
        id:
          type: string
        size:
          type: integer
        part_size:
          type: integer
          description: Of every part but the last.
        part_count:
          type: integer
        parts:
          type: array
          description: Those that have arrived.
          items:
            $ref: '#/components/schemas/Part'
        created_at:
          type: string
          format: date-time
        expires_at:
          type: string
          format: date-time
          description: When it is deleted. Until then, its dataset can be read again.
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
      required:
      - created_at
      - created_by
      - expires_at
      - id
      - part_count
      - part_size
      - parts
      - size
    JobRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id.
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: A backbone's name, or a model's id to continue from. A task or a preset may change the default.
            Default resnet50.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        runtime:
          type: string
          enum:
          - torch
          - ipex
          description: The framework that trains. Default torch.
        preset:
          type: string
          enum:
          - fast
          - balanced
          - accurate
          - small
          - plain
          description: Fills in the options that are left out. Default balanced.
        teacher:
          type: string
          minLength: 1
          maxLength: 200
          description: A model of the same classes, whose answers this one learns too.
        inbox:
          type: string
          minLength: 1
          maxLength: 200
          description: 'With a teacher: the inbox whose unlabelled photos it answers. By default, the dataset''s.'
        unlabelled_images:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 200000
          description: The most of those to learn from. By default 5,000.
        strategy:
          type: string
          enum:
          - auto
          - head
          - top
          - full
          description: 'What trains: the head, the last stage too, or every layer. Default auto.'
        epochs:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Passes over the training split.
        batch_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 4096
          description: Images in each step.
        learning_rate:
          type:
          - number
          - 'null'
          minimum: 1.0e-08
          maximum: 10.0
          description: The peak learning rate.
        optimizer:
          type: string
          enum:
          - auto
          - adamw
          - adam
          - sgd
          description: The optimizer. sgd has Nesterov momentum. Default auto.
        weight_decay:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 1.0
          description: Pulls the weights towards zero, against overfitting.
        label_smoothing:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 0.9
          description: The share of each label that is spread over all classes. By default 0.1.
        image_size:
          type:
          - integer
          - 'null'
          minimum: 32
          maximum: 1024
          description: The side of the square that images are resized to.
        tile_size:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 100000
          description: 'For anomaly and detection: a tile''s side, in the photo''s pixels, or 0 for no tiles. By
            default, auto.'
        normal_class:
          type: string
          minLength: 1
          maxLength: 500
          description: The class of good parts. All others are faults. By default, the dataset's.
        false_alarm_rate:
          type:
          - number
          - 'null'
          minimum: 0.0001
          maximum: 0.5
          description: The share of good parts to flag. For the task anomaly, 0.05 by default.
        miss_cost:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: How many false alarms are as bad as one missed fault. It fits the line.
        convert_to_srgb:
          type:
          - boolean
          - 'null'
          description: Apply each image's colour profile. True by default, or as in the model that is continued.
        augmentation:
          type: string
          enum:
          - auto
          - none
          - flip
          - crop
          - crop_flip
          - plain
          description: Random changes to the images. With any but none, frozen layers run in every epoch. Default
            auto.
        head:
          type: string
          enum:
          - auto
          - linear
          - mlp
          description: One linear layer, or the plain recipe's two. Default auto.
        precision:
          type: string
          enum:
          - auto
          - fp32
          - bf16
          - fp16
          description: The number format to train in. auto takes the fastest that the device has. Default auto.
        class_weighting:
          type: string
          enum:
          - auto
          - none
          - balanced
          description: With balanced, each class counts alike in the loss. Default auto.
        cache_features:
          type:
          - boolean
          - 'null'
          description: Run frozen layers once, and keep their outputs.
        skip_last_blocks:
          type:
          - boolean
          - 'null'
          description: Leave out resnet50's last two blocks. With top, a probe of the data decides by default.
        early_stopping:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Stop after this many epochs with no better validation score, and keep the best.
        time_budget_seconds:
          type:
          - number
          - 'null'
          minimum: 5.0
          maximum: 31536000.0
          description: Fit the plan and the schedule to run for this long.
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed on the same CPU gives the same weights. Default 0.
        try_candidates:
          type:
          - boolean
          - 'null'
          description: Try the defaults, and the model with each strategy, and keep the best.
        endpoint:
          type: string
          pattern: ^(?!model_)[A-Za-z0-9][A-Za-z0-9._-]{0,62}$
          description: An endpoint to promote the model to, if it is better. A new name makes one.
        allow_missing_classes:
          type: boolean
          description: Promote it even if it lacks some of the live model's classes.
        device_count:
          type: integer
          minimum: 1
          maximum: 256
          description: How many devices train it together, each on a part of every batch. Default 1.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      required:
      - dataset
      additionalProperties: false
    JobList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Job'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    RetryRequest:
      type: object
      properties:
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        learning_rate:
          type:
          - number
          - 'null'
          minimum: 1.0e-08
          maximum: 10.0
          description: The peak learning rate.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
      additionalProperties: false
    DeliveryTry:
      type: object
      properties:
        time:
          type: string
          format: date-time
        status_code:
          type:
          - integer
          - 'null'
        error:
          type:
          - string
          - 'null'
          description: Why there was no answer.
      required:
      - error
      - status_code
      - time
    Delivery:
      type: object
      properties:
        id:
          type: string
          description: The message's `webhook-id`, the same in every try.
        type:
          type: string
        status:
          type: string
          enum:
          - pending
          - delivered
          - failed
        tries:
          type: array
          items:
            $ref: '#/components/schemas/DeliveryTry'
        next_try_at:
          type:
          - string
          - 'null'
          format: date-time
        created_at:
          type: string
          format: date-time
      required:
      - created_at
      - id
      - next_try_at
      - status
      - tries
      - type
    DeliveryList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Estimate:
      type: object
      properties:
        worker:
          type: string
        device:
          type: string
        device_name:
          type: string
        model:
          type: string
          description: As asked for, or the preset's.
        seconds:
          type: number
          description: From its start to its end.
        queue_seconds:
          type: number
          description: Until it would start there.
        memory_bytes:
          type: integer
          description: At its peak, on each device.
        fits:
          type: boolean
          description: If not, each batch would be done in parts.
        features_cached:
          type: boolean
          description: An earlier job has probably left its frozen layers' outputs there.
        earlier_jobs:
          type: integer
          description: Whose speed it goes by. With none, it goes by the worker's self-test.
        one_device_seconds:
          type:
          - number
          - 'null'
          description: 'With a `device_count` above 1: how long this worker would take alone.'
        advice:
          type:
          - string
          - 'null'
          description: Says so if fewer devices would be about as quick, and how many.
        plan:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Choice'
      required:
      - advice
      - device
      - device_name
      - earlier_jobs
      - features_cached
      - fits
      - memory_bytes
      - model
      - one_device_seconds
      - plan
      - queue_seconds
      - seconds
      - worker
    EstimateList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Estimate'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Event:
      type: object
      properties:
        id:
          type: string
        type:
          type: string
          description: status, candidate, plan, phase, progress, epoch, checkpoint, resumed, trial or warning. More
            may be added.
        time:
          type: string
          format: date-time
        data:
          type: object
          additionalProperties: {}
      required:
      - data
      - id
      - time
      - type
    EventList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Spread:
      type: object
      properties:
        p50:
          type: number
        p95:
          type: number
        total:
          type: number
      required:
      - p50
      - p95
      - total
    StepTimes:
      type: object
      properties:
        steps:
          type: integer
          description: Without the warm-up. If none is left, the other fields are null.
        images_per_second:
          type:
          - number
          - 'null'
        step_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        data_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        copy_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        forward_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        backward_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        optimizer_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
        graph_ms:
          description: Of steps that were replayed as a graph. They lack the three parts above.
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
      required:
      - backward_ms
      - copy_ms
      - data_ms
      - forward_ms
      - graph_ms
      - images_per_second
      - optimizer_ms
      - step_ms
      - steps
    Epoch:
      type: object
      properties:
        validation_score:
          $ref: '#/components/schemas/Score'
        validation_top1:
          type:
          - number
          - 'null'
          description: Of classification.
        validation_mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label.
        validation_images:
          type:
          - integer
          - 'null'
        validation_interval:
          type:
          - array
          - 'null'
          description: Of `validation_top1`.
          items:
            type: number
        epoch:
          type: integer
        train_loss:
          type: number
          description: With label smoothing, where the plan has it.
        validation_loss:
          type: number
        seconds:
          type: number
        peak_memory_bytes:
          type: integer
        timing:
          $ref: '#/components/schemas/StepTimes'
      required:
      - epoch
      - peak_memory_bytes
      - seconds
      - timing
      - train_loss
      - validation_images
      - validation_interval
      - validation_loss
      - validation_mean_average_precision
      - validation_score
      - validation_top1
    CurvePoint:
      type: object
      properties:
        step:
          type: integer
          description: The last of them.
        epoch:
          type: integer
        loss:
          type: number
        learning_rate:
          type: number
        data_ms:
          type:
          - number
          - 'null'
        copy_ms:
          type:
          - number
          - 'null'
        forward_ms:
          type:
          - number
          - 'null'
        backward_ms:
          type:
          - number
          - 'null'
        optimizer_ms:
          type:
          - number
          - 'null'
        graph_ms:
          type:
          - number
          - 'null'
      required:
      - backward_ms
      - copy_ms
      - data_ms
      - epoch
      - forward_ms
      - graph_ms
      - learning_rate
      - loss
      - optimizer_ms
      - step
    Phase:
      type: object
      properties:
        name:
          type: string
        seconds:
          type: number
        peak_memory_bytes:
          type: integer
          description: On the device. For a CPU, the process's resident memory.
        images:
          type: integer
        batch_ms:
          anyOf:
          - $ref: '#/components/schemas/Spread'
          - type: 'null'
      required:
      - batch_ms
      - images
      - name
      - peak_memory_bytes
      - seconds
    Timing:
      type: object
      properties:
        warm_up_steps:
          type: integer
        warm_up_ms:
          type: number
        steady:
          $ref: '#/components/schemas/StepTimes'
        phases:
          type: array
          items:
            $ref: '#/components/schemas/Phase'
      required:
      - phases
      - steady
      - warm_up_ms
      - warm_up_steps
    JudgedBox:
      type: object
      properties:
        label:
          type: string
        box:
          type: array
          description: Left, top, right and bottom, as shares of the upright image.
          items:
            type: number
        outcome:
          type: string
          description: found, false or missed.
        probability:
          type:
          - number
          - 'null'
          description: Null for a missed box.
      required:
      - box
      - label
      - outcome
      - probability
    Mistake:
      type: object
      properties:
        name:
          type: string
          description: The file's, in the dataset as it was given.
        label:
          type: string
          description: Several have semicolons between them, here and in other fields for one label.
        predicted:
          type: string
        confidence:
          type: number
          description: With several labels, in the wrong decision about one of them.
        more_labels:
          type:
          - integer
          - 'null'
          description: How many `label` leaves out. It has up to five, the mistaken first.
        more_predicted:
          type:
          - integer
          - 'null'
          description: How many `predicted` leaves out, in the same way.
        boxes:
          type:
          - array
          - 'null'
          description: 'Of detection: up to 100, with the false and missed ones first.'
          items:
            $ref: '#/components/schemas/JudgedBox'
      required:
      - boxes
      - confidence
      - label
      - more_labels
      - more_predicted
      - name
      - predicted
    ClassMetrics:
      type: object
      properties:
        label:
          type: string
        images:
          type: integer
        precision:
          type:
          - number
          - 'null'
          description: Null if the class was never predicted.
        recall:
          type:
          - number
          - 'null'
          description: Null if the split has no image of it.
        threshold:
          type:
          - number
          - 'null'
          description: With several labels, as are the next four.
        f1:
          type:
          - number
          - 'null'
        average_precision:
          type:
          - number
          - 'null'
        false_positives:
          type:
          - array
          - 'null'
          description: The five most confident.
          items:
            $ref: '#/components/schemas/Mistake'
        false_negatives:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Mistake'
        boxes:
          type:
          - integer
          - 'null'
          description: Of detection, as are the next three. `average_precision` is then AP50.
        ap:
          type:
          - number
          - 'null'
          description: "The mean average precision over the IoUs 0.5, 0.55, \u2026 and 0.95."
        count_error:
          type:
          - number
          - 'null'
          description: The mean absolute error of an image's count.
        count_bias:
          type:
          - number
          - 'null'
          description: The mean error of an image's count. Above 0, it counts too many.
      required:
      - ap
      - average_precision
      - boxes
      - count_bias
      - count_error
      - f1
      - false_negatives
      - false_positives
      - images
      - label
      - precision
      - recall
      - threshold
    Evaluation:
      type: object
      properties:
        task:
          type: string
        score:
          $ref: '#/components/schemas/Score'
        figures:
          type: object
          description: The task's other metrics, by name.
          additionalProperties:
            type: number
        split:
          type: string
        images:
          type: integer
        top1:
          type:
          - number
          - 'null'
          description: Of classification, as are the next three.
        top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        top5:
          type:
          - number
          - 'null'
          description: Null with five classes or fewer.
        balanced_accuracy:
          type:
          - number
          - 'null'
          description: The mean of the classes' recalls.
        mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label, as are the next three.
        mean_average_precision_interval:
          type:
          - array
          - 'null'
          items:
            type: number
        macro_f1:
          type:
          - number
          - 'null'
          description: The mean of the labels' F1 scores, at their thresholds.
        micro_f1:
          type:
          - number
          - 'null'
          description: The F1 score of all labels' decisions together.
        loss:
          type: number
        mistakes:
          type: array
          description: The 100 most confident.
          items:
            $ref: '#/components/schemas/Mistake'
        classes:
          type: array
          items:
            $ref: '#/components/schemas/ClassMetrics'
        confusion_matrix:
          type:
          - array
          - 'null'
          description: A row for each true class. Null above 1,000 classes, or with several labels.
          items:
            type: array
            items:
              type: integer
      required:
      - balanced_accuracy
      - classes
      - confusion_matrix
      - figures
      - images
      - loss
      - macro_f1
      - mean_average_precision
      - mean_average_precision_interval
      - micro_f1
      - mistakes
      - score
      - split
      - task
      - top1
      - top1_interval
      - top5
    DoubtfulLabel:
      type: object
      properties:
        name:
          type: string
          description: The file's, in the dataset as it was given.
        label:
          type: string
        suggested:
          type: string
        margin:
          type: number
          description: Its label's score less the strongest other's. In training, its mean logit's.
        split:
          type:
          - string
          - 'null'
      required:
      - label
      - margin
      - name
      - split
      - suggested
    Disagreement:
      type: object
      properties:
        name:
          type: string
        label:
          type: string
        predicted:
          type: string
        confidence:
          type: number
        other_predicted:
          type: string
        other_confidence:
          type: number
      required:
      - confidence
      - label
      - name
      - other_confidence
      - other_predicted
      - predicted
    WorseClass:
      type: object
      properties:
        label:
          type: string
        images:
          type: integer
        recall:
          type: number
        other_recall:
          type: number
        f1:
          type:
          - number
          - 'null'
          description: With several labels.
        other_f1:
          type:
          - number
          - 'null'
      required:
      - f1
      - images
      - label
      - other_f1
      - other_recall
      - recall
    Versus:
      type: object
      properties:
        model:
          type: string
        evaluation:
          $ref: '#/components/schemas/Evaluation'
        disagreements:
          type: integer
        only_first_right:
          type: integer
          description: With several labels, the images on which the first makes fewer errors.
        only_other_right:
          type: integer
        images:
          type: array
          description: Up to 200 on which they disagree, the most confident first.
          items:
            $ref: '#/components/schemas/Disagreement'
        verdict:
          type:
          - string
          - 'null'
          description: 'On the first model: better, worse or undecided.'
        p_value:
          type:
          - number
          - 'null'
          description: Of McNemar's exact test, two-sided. The verdict needs under 0.05.
        worse_classes:
          type:
          - array
          - 'null'
          description: Those that lost the most images first.
          items:
            $ref: '#/components/schemas/WorseClass'
      required:
      - disagreements
      - evaluation
      - images
      - model
      - only_first_right
      - only_other_right
      - p_value
      - verdict
      - worse_classes
    TrainingCandidate:
      type: object
      properties:
        validation_score:
          $ref: '#/components/schemas/Score'
        validation_top1:
          type:
          - number
          - 'null'
          description: Of classification.
        validation_mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label.
        validation_images:
          type:
          - integer
          - 'null'
        validation_interval:
          type:
          - array
          - 'null'
          description: Of `validation_top1`.
          items:
            type: number
        name:
          type: string
          description: 'defaults, or a strategy: of the job''s model, or of another as in siglip2_base:head.'
        model:
          type: string
          description: 'What it started from: a backbone''s name, or a model''s id.'
        strategy:
          type: string
        image_size:
          type: integer
        validation_loss:
          type: number
          description: After calibration. It decides among candidates with the same score.
        seconds:
          type: number
        kept:
          type: boolean
      required:
      - image_size
      - kept
      - model
      - name
      - seconds
      - strategy
      - validation_images
      - validation_interval
      - validation_loss
      - validation_mean_average_precision
      - validation_score
      - validation_top1
    Screened:
      type: object
      properties:
        name:
          type: string
          description: The candidate's.
        model:
          type: string
        method:
          type: string
          description: probe, a ridge regression on a sample's frozen features, or folds, on which it trained.
        score:
          $ref: '#/components/schemas/Score'
        error:
          type: number
          description: The standard error of its difference from the leading probe, or from defaults on folds.
        rounds:
          type: integer
          description: How many samples or folds it was scored on.
        seconds:
          type: number
        chosen:
          type: boolean
          description: Whether it is the first of its method.
      required:
      - chosen
      - error
      - method
      - model
      - name
      - rounds
      - score
      - seconds
    Metrics:
      type: object
      properties:
        environment:
          anyOf:
          - $ref: '#/components/schemas/Environment'
          - type: 'null'
        epochs:
          type: array
          items:
            $ref: '#/components/schemas/Epoch'
        curve:
          type: array
          description: The steps so far, averaged down to at most 400 points.
          items:
            $ref: '#/components/schemas/CurvePoint'
        kept_epoch:
          type:
          - integer
          - 'null'
          description: The last, or with early stopping the best.
        timing:
          anyOf:
          - $ref: '#/components/schemas/Timing'
          - type: 'null'
        evaluation:
          anyOf:
          - $ref: '#/components/schemas/Evaluation'
          - type: 'null'
        faults:
          type: array
          description: 'Of anomaly: each class of fault, whose `recall` is the share caught.'
          items:
            $ref: '#/components/schemas/ClassMetrics'
        likely_wrong_labels:
          type: array
          description: Of all splits, the most doubtful first.
          items:
            $ref: '#/components/schemas/DoubtfulLabel'
        unmatched_classes:
          type: array
          description: 'Of an evaluation: the dataset''s classes that a model lacks.'
          items:
            type: string
        skipped_images:
          type:
          - integer
          - 'null'
          description: Of those classes, if they were left out. Since release 0.3.0, they count as wrong.
        against:
          anyOf:
          - $ref: '#/components/schemas/Versus'
          - type: 'null'
        candidates:
          type: array
          description: With try_candidates, on success. All else here is of the one kept.
          items:
            $ref: '#/components/schemas/TrainingCandidate'
        screening:
          type: array
          description: How the preset accurate chose the candidate to train, on success.
          items:
            $ref: '#/components/schemas/Screened'
        seen_images:
          type:
          - integer
          - 'null'
          description: 'Of an evaluation: left out, as a model trained on them.'
      required:
      - against
      - candidates
      - curve
      - environment
      - epochs
      - evaluation
      - faults
      - kept_epoch
      - likely_wrong_labels
      - screening
      - seen_images
      - skipped_images
      - timing
      - unmatched_classes
    Log:
      type: object
      properties:
        lines:
          type: array
          description: The last 5000, over all attempts.
          items:
            type: string
      required:
      - lines
    ModelList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Model'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    NearImage:
      type: object
      properties:
        dataset:
          type: string
        number:
          type: integer
          description: In that dataset, for its thumbnail.
        name:
          type: string
        label:
          type: string
        similarity:
          type: number
          description: The cosine of their features.
      required:
      - dataset
      - label
      - name
      - number
      - similarity
    Explanation:
      type: object
      properties:
        heat_map:
          type:
          - array
          - 'null'
          description: Rows from the top of the whole upright image, from 0 to 1. Null if it has none.
          items:
            type: array
            items:
              type: number
        nearest:
          type:
          - array
          - 'null'
          description: Null unless the key may see the dataset, and that still exists.
          items:
            $ref: '#/components/schemas/NearImage'
        label_heat_maps:
          type:
          - array
          - 'null'
          description: 'With several labels: one for each of the first 10 `labels`, in order.'
          items:
            type: array
            items:
              type: array
              items:
                type: number
      required:
      - heat_map
      - label_heat_maps
      - nearest
    Region:
      type: object
      properties:
        box:
          type: array
          description: Left, top, right and bottom, as shares of the upright image.
          items:
            type: number
        score:
          type: number
          description: Of its worst place, on the scale of `anomaly_score`.
      required:
      - box
      - score
    Classification:
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
          description: Of an endpoint's prediction, for feedback. Null for a model's own route.
        predictions:
          type: array
          description: The likeliest first. Each of `labels` is among them, even beyond `top`.
          items:
            $ref: '#/components/schemas/Prediction'
        model:
          type: string
          description: The id of the model that answered.
        task:
          type: string
          description: The model's.
        unknown:
          type:
          - boolean
          - 'null'
          description: Whether it is unlike the training images. Null if the model cannot tell.
        similarity:
          type:
          - number
          - 'null'
          description: To the training images. Below the model's threshold, it is unknown.
        explanation:
          description: With explain=true.
          anyOf:
          - $ref: '#/components/schemas/Explanation'
          - type: 'null'
        labels:
          type:
          - array
          - 'null'
          description: 'With several labels: those that reach their thresholds, likeliest first. Otherwise null.'
          items:
            type: string
        seen:
          type:
          - boolean
          - 'null'
          description: 'With check_seen=true: whether the model trained on it, or on a copy. Null if that is not
            known.'
        anomaly_score:
          type:
          - number
          - 'null'
          description: Of anomaly. A usual good part has 1. The model's line has the threshold.
        regions:
          type:
          - array
          - 'null'
          description: 'Of anomaly: the worst first. A good part has none.'
          items:
            $ref: '#/components/schemas/Region'
        boxes:
          type:
          - array
          - 'null'
          description: 'Of detection: the likeliest first.'
          items:
            $ref: '#/components/schemas/PredictedBox'
        counts:
          type:
          - object
          - 'null'
          description: 'Of detection: how many of `boxes` each class has, even if none.'
          additionalProperties:
            type: integer
      required:
      - anomaly_score
      - boxes
      - counts
      - explanation
      - id
      - labels
      - model
      - predictions
      - regions
      - seen
      - similarity
      - task
      - unknown
    RenameRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The new name.
      required:
      - name
      additionalProperties: false
    PruneRequest:
      type: object
      properties:
        keep:
          type: integer
          minimum: 1
          maximum: 1000000
          description: Models to keep of each line of dataset versions, origin and precision.
        dry_run:
          type: boolean
          description: Only list them. Default true.
        ids:
          type: array
          minItems: 1
          maxItems: 20000
          description: Delete no model but these, such as a dry run listed.
          items:
            type: string
            minLength: 1
            maxLength: 200
            description: A model's id.
      required:
      - keep
      additionalProperties: false
    PrunedModel:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        bytes:
          type: integer
        spared:
          type:
          - string
          - 'null'
          description: Why it stays all the same.
      required:
      - bytes
      - id
      - name
      - spared
    Pruning:
      type: object
      properties:
        dry_run:
          type: boolean
          description: If true, nothing was deleted.
        models:
          type: array
          description: Newest first.
          items:
            $ref: '#/components/schemas/PrunedModel'
        bytes:
          type: integer
          description: Of those that are not spared.
      required:
      - bytes
      - dry_run
      - models
    ModelImport:
      type: object
      properties:
        source:
          type: string
          minLength: 1
          maxLength: 200
          description: An upload's id, hf-hub:OWNER/NAME with or without @REVISION, or a backbone's name for its
            ImageNet model.
        format:
          type: string
          enum:
          - onnx
          - openvino
          - safetensors
          description: With openvino, the job waits for a worker that has OpenVINO.
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id. The model is scored and calibrated on its validation split.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: The model's name, for people.
        file:
          type: string
          minLength: 1
          maxLength: 500
          description: 'With an hf-hub: source, which of its safetensors or ONNX files to take.'
        architecture:
          type: string
          minLength: 1
          maxLength: 200
          description: timm's name for the network of a safetensors file. By default, from config.json.
        classes:
          type: array
          minItems: 1
          maxItems: 50000
          description: The classes, in the order of the model's outputs.
          items:
            type: string
            minLength: 1
            maxLength: 500
            description: ''
        outputs:
          type: string
          enum:
          - logits
          - probabilities
          - sigmoid
          description: What the model gives. By default it is detected.
        image_size:
          type:
          - integer
          - 'null'
          minimum: 8
          maximum: 2048
          description: The side of its input. By default, from the model or config.json.
        interpolation:
          type: string
          enum:
          - bicubic
          - bilinear
          - nearest
          - lanczos
          description: How images are resized. By default, from config.json, or else bicubic.
        crop_mode:
          type: string
          enum:
          - squash
          - center
          description: center keeps the image's shape. By default, from config.json, or else squash.
        crop_pct:
          type:
          - number
          - 'null'
          minimum: 0.1
          maximum: 1.0
          description: The share of each side that is kept. By default, from config.json, or else 1.
        mean:
          type: array
          minItems: 1
          maxItems: 3
          description: Each channel's mean, for pixels from 0 to 1. By default, from config.json.
          items:
            type: number
            minimum: -1000.0
            maximum: 1000.0
            description: ''
        std:
          type: array
          minItems: 1
          maxItems: 3
          description: Each channel's deviation, for pixels from 0 to 1. By default, from config.json.
          items:
            type: number
            minimum: 1.0e-06
            maximum: 1000.0
            description: ''
        channels:
          type: string
          enum:
          - rgb
          - bgr
          - grey
          description: By default rgb, or grey for a model with one channel.
        convert_to_srgb:
          type:
          - boolean
          - 'null'
          description: Apply each image's colour profile. By default, from config.json, or else false.
        multi_label:
          type:
          - boolean
          - 'null'
          description: Whether it gives an image several labels. By default, from its files or the dataset.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      required:
      - source
      additionalProperties: false
    EvaluateRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id. By default, the model's own.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        split:
          type: string
          enum:
          - train
          - validation
          - test
          - all
          description: By default test, or validation where there is no test split.
        against:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of another model to compare it with.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    LabelRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id, in place of a source.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        source:
          type: string
          minLength: 1
          maxLength: 2000
          description: An upload's id, or an s3:// archive or prefix.
        source_name:
          type: string
          minLength: 1
          maxLength: 200
          description: What to call the source, such as its folder's name.
        unknown_rate:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 0.5
          description: The share of real images to call unknown. A higher rate flags more unrelated images. By default
            0.05.
        min_probability:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 1.0
          description: 'Of a detector: keep the boxes that reach this, in place of each class''s threshold.'
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    Distribution:
      type: object
      properties:
        good:
          type: array
          items:
            type: number
        faulty:
          type: array
          items:
            type: number
      required:
      - faulty
      - good
    LineScores:
      type: object
      properties:
        line:
          $ref: '#/components/schemas/Line'
        validation:
          $ref: '#/components/schemas/Distribution'
        test:
          description: To look at only after choosing.
          anyOf:
          - $ref: '#/components/schemas/Distribution'
          - type: 'null'
      required:
      - line
      - test
      - validation
    LineRequest:
      type: object
      properties:
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        threshold:
          type:
          - number
          - 'null'
          minimum: -1000.0
          maximum: 1000.0
          description: Flag the images whose score is above this.
        false_alarm_rate:
          type:
          - number
          - 'null'
          minimum: 0.0001
          maximum: 0.5
          description: The share of good parts to flag. For the task anomaly, 0.05 by default.
        miss_cost:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: How many false alarms are as bad as one missed fault. It fits the line.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    OptimizeRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id. By default, the model's own.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        precision:
          type: string
          enum:
          - fp32
          - fp16
          - int8
          description: The precision of the new model. Default int8.
        inference_device:
          type: string
          pattern: ^(CPU|(GPU|NPU)(\.[0-9]{1,2})?)$
          description: 'OpenVINO''s name for the worker''s device that runs the model: CPU, GPU, GPU.1 or NPU. Default
            CPU.'
        max_accuracy_drop:
          type: number
          minimum: 0.0
          maximum: 0.5
          description: The most validation top-1, or mAP, that may be lost. 0.01 is one point. Default 0.01.
        max_size_mb:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: The most that the result may weigh.
        calibration_images:
          type: integer
          minimum: 1
          maximum: 10000
          description: Training images to calibrate int8 on. Default 300.
        max_search_seconds:
          type: number
          minimum: 1.0
          maximum: 86400.0
          description: The time allowed for finding an int8 model within the bound. Default 1200.
        engine:
          type: string
          enum:
          - openvino
          - onnxruntime
          description: What runs the new model. onnxruntime also gives a classifier.onnx, and has no fp16. Default
            openvino.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    ExportRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id. By default, the model's own.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        precision:
          type: string
          enum:
          - auto
          - fp32
          - fp16
          - int8
          description: auto takes the smallest within the accuracy bound. coreml has no int8. Default auto.
        max_accuracy_drop:
          type: number
          minimum: 0.0
          maximum: 0.5
          description: The most validation top-1, or mAP, that may be lost. 0.01 is one point. Default 0.01.
        max_size_mb:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: The most that the result may weigh.
        calibration_images:
          type: integer
          minimum: 1
          maximum: 10000
          description: Training images to calibrate int8 on. Default 300.
        format:
          type: string
          enum:
          - litert
          - coreml
          description: litert for Android and small boards, or coreml for Apple's devices.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      required:
      - format
      additionalProperties: false
    ProfileRequest:
      type: object
      properties:
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        inference_device:
          type: string
          pattern: ^(CPU|(GPU|NPU)(\.[0-9]{1,2})?)$
          description: 'OpenVINO''s name for the worker''s device that runs the model: CPU, GPU, GPU.1 or NPU. Default
            CPU.'
        batch_sizes:
          type: array
          minItems: 1
          maxItems: 12
          description: The batch sizes to try. Default 1, 2, 4, 8.
          items:
            type: integer
            minimum: 1
            maximum: 1024
            description: ''
        streams:
          type: array
          minItems: 1
          maxItems: 12
          description: The numbers of streams to try. By default, powers of two up to the cores.
          items:
            type: integer
            minimum: 1
            maximum: 256
            description: ''
        seconds_per_point:
          type: number
          minimum: 0.05
          maximum: 300.0
          description: How long each setting is measured. Default 3.
        max_latency_ms:
          type:
          - number
          - 'null'
          minimum: 0.001
          maximum: 3600000.0
          description: A bound on a batch's p95 latency, for choosing the best point.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    ShipRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id. By default, the model's own.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        inference_device:
          type: string
          pattern: ^(CPU|(GPU|NPU)(\.[0-9]{1,2})?)$
          description: 'OpenVINO''s name for the worker''s device that runs the model: CPU, GPU, GPU.1 or NPU. Default
            CPU.'
        batch_sizes:
          type: array
          minItems: 1
          maxItems: 12
          description: The batch sizes to try. Default 1, 2, 4, 8.
          items:
            type: integer
            minimum: 1
            maximum: 1024
            description: ''
        streams:
          type: array
          minItems: 1
          maxItems: 12
          description: The numbers of streams to try. By default, powers of two up to the cores.
          items:
            type: integer
            minimum: 1
            maximum: 256
            description: ''
        seconds_per_point:
          type: number
          minimum: 0.05
          maximum: 300.0
          description: How long each setting is measured. Default 3.
        max_latency_ms:
          type:
          - number
          - 'null'
          minimum: 0.001
          maximum: 3600000.0
          description: A bound on a batch's p95 latency, for choosing the best point.
        max_accuracy_drop:
          type: number
          minimum: 0.0
          maximum: 0.5
          description: The most validation top-1, or mAP, that may be lost. 0.01 is one point. Default 0.01.
        max_size_mb:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: The most that the result may weigh.
        calibration_images:
          type: integer
          minimum: 1
          maximum: 10000
          description: Training images to calibrate int8 on. Default 300.
        max_search_seconds:
          type: number
          minimum: 1.0
          maximum: 86400.0
          description: The time allowed for finding an int8 model within the bound. Default 1200.
        precisions:
          type: array
          minItems: 1
          maxItems: 3
          description: The precisions to choose among. Default fp32, fp16, int8.
          items:
            type: string
            enum:
            - fp32
            - fp16
            - int8
            description: ''
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    ProfileRow:
      type: object
      properties:
        job:
          type: string
        model:
          type: string
        worker:
          type: string
        size:
          type:
          - integer
          - 'null'
        top1:
          type:
          - number
          - 'null'
        summary:
          $ref: '#/components/schemas/ProfileSummary'
        speedup:
          type:
          - number
          - 'null'
          description: Its best FPS over the first row's.
        score:
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        validation_score:
          description: The score to choose among models by.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        validation_top1:
          type:
          - number
          - 'null'
          description: Of classification.
        validation_mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label.
        validation_images:
          type:
          - integer
          - 'null'
        validation_interval:
          type:
          - array
          - 'null'
          description: Of `validation_top1`.
          items:
            type: number
      required:
      - job
      - model
      - score
      - size
      - speedup
      - summary
      - top1
      - validation_images
      - validation_interval
      - validation_mean_average_precision
      - validation_score
      - validation_top1
      - worker
    ProfileRowList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/ProfileRow'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Node:
      type: object
      properties:
        name:
          type: string
        type:
          type: string
        precision:
          type: string
        milliseconds:
          type:
          - number
          - 'null'
          description: For one batch. Null for what does not execute.
        share:
          type:
          - number
          - 'null'
          description: Of the time.
        kernel:
          type: string
        shape:
          type: array
          description: Of its output.
          items:
            type: integer
        original_layers:
          type: array
          description: That were fused into it.
          items:
            type: string
        attributes:
          type: object
          additionalProperties:
            type: string
      required:
      - attributes
      - kernel
      - milliseconds
      - name
      - original_layers
      - precision
      - shape
      - share
      - type
    Edge:
      type: object
      properties:
        source:
          type: string
        target:
          type: string
      required:
      - source
      - target
    PrecisionShare:
      type: object
      properties:
        precision:
          type: string
        layers:
          type: integer
        layer_share:
          type: number
        time_share:
          type: number
      required:
      - layer_share
      - layers
      - precision
      - time_share
    Profile:
      type: object
      properties:
        summary:
          $ref: '#/components/schemas/ProfileSummary'
        openvino:
          type: string
          description: Its version.
        threads:
          type: integer
        points:
          type: array
          items:
            $ref: '#/components/schemas/Point'
        layer_batch_size:
          type: integer
          description: At which the layers were timed, with one stream.
        nodes:
          type: array
          description: In an order in which they can run.
          items:
            $ref: '#/components/schemas/Node'
        edges:
          type: array
          items:
            $ref: '#/components/schemas/Edge'
        precisions:
          type: array
          items:
            $ref: '#/components/schemas/PrecisionShare'
        advice:
          type: array
          items:
            $ref: '#/components/schemas/Advice'
      required:
      - advice
      - edges
      - layer_batch_size
      - nodes
      - openvino
      - points
      - precisions
      - summary
      - threads
    EndpointList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Endpoint'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    EndpointWebhookRequest:
      type: object
      properties:
        url:
          type: string
        secret:
          type: string
          description: It is never returned.
        statuses:
          type: array
          description: 'A message is sent when the endpoint changes to one of these. Default: all.'
          items:
            type: string
            enum:
            - too_few
            - steady
            - drifting
            description: A status.
      required:
      - secret
      - url
      additionalProperties: false
    EndpointRequest:
      type: object
      properties:
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of the model to point at. It may be left out to change only the rest.
        inbox:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The id of an inbox, which turns capture on. Null turns it off.
        shadow:
          type:
          - string
          - 'null'
          minLength: 1
          maxLength: 200
          description: The id of a model that answers the same photos, unseen by the app. Null for none.
        webhook:
          description: A `url` to tell when the status changes, and a `secret`. Null for none.
          anyOf:
          - $ref: '#/components/schemas/EndpointWebhookRequest'
          - type: 'null'
        origins:
          type: array
          maxItems: 64
          description: The sites whose pages may call it. If left out, they stay as they are.
          items:
            type: string
            pattern: ^(\*|[A-Za-z][A-Za-z0-9+.-]{0,30}://([A-Za-z0-9._-]{1,253}|\[[0-9A-Fa-f:]{2,45}\])(:[0-9]{1,5})?/?)$
            description: Such as https://app.example.com, or * for any.
        capture_per_hour:
          type: integer
          minimum: 1
          maximum: 20000
          description: The most photos to capture in an hour. Default 600.
        capture_mb:
          type: number
          minimum: 0.01
          maximum: 1000000.0
          description: The most megabytes of captured photos. Default 1000.
        capture_days:
          type: number
          minimum: 0.0001
          maximum: 3650.0
          description: How long a captured photo waits for a label. Default 30.
        capture_share:
          type: number
          minimum: 0.0
          maximum: 1.0
          description: The share of all photos to capture at random. Default 0.02.
        retrain_after:
          type:
          - integer
          - 'null'
          minimum: 10
          maximum: 100000
          description: Retrain whenever the inbox has this many new labels.
      additionalProperties: false
    Move:
      type: object
      properties:
        id:
          type: string
        action:
          type: string
          description: create, set, promote or rollback. Also refuse, if `refusals` is asked for.
        model:
          type: string
          description: That it moved to, or refused.
        previous:
          type:
          - string
          - 'null'
          description: That it moved from, or stayed at.
        job:
          type:
          - string
          - 'null'
          description: Of a promotion.
        evidence:
          description: If the two were compared.
          anyOf:
          - $ref: '#/components/schemas/Evidence'
          - type: 'null'
        error:
          description: Of a refusal, if its promotion failed.
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
      required:
      - action
      - created_at
      - created_by
      - error
      - evidence
      - id
      - job
      - model
      - previous
    MoveList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    PromoteRequest:
      type: object
      properties:
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of the model to move to.
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: The dataset to compare them on. By default, the new model's, or the live model's later version
            of it.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        if_better:
          type: boolean
          description: Move only if it beats the live model in a paired test.
        split:
          type: string
          enum:
          - all
          - validation
          - test
          description: The split to compare on, less the images that either trained on. Default all.
        allow_missing_classes:
          type: boolean
          description: Take a model that lacks some of the live model's classes.
        expected_model:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of the model that must be live. If another is, the endpoint does not move.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      required:
      - model
      additionalProperties: false
    RollbackRequest:
      type: object
      properties:
        expected_model:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of the model that must be live. If another is, the answer is 409.
        expected_previous:
          type: string
          minLength: 1
          maxLength: 200
          description: The id of the model to go back to. If the previous one is another, the answer is 409.
      additionalProperties: false
    Period:
      type: object
      properties:
        start:
          type:
          - string
          - 'null'
          format: date-time
          description: Of the hour or the day, in UTC. Null for all time.
        model:
          type: string
        shadow_of:
          type:
          - string
          - 'null'
          description: The live model, if this one answered as its shadow.
        requests:
          type: integer
          description: Predictions and errors.
        predictions:
          type: integer
        errors:
          type: integer
        error_codes:
          type: object
          additionalProperties:
            type: integer
        mean_ms:
          type:
          - number
          - 'null'
          description: From a whole photo's arrival to its answer, with any wait for a process.
        median_ms:
          type:
          - number
          - 'null'
          description: Estimated from a histogram, as is the next.
        p95_ms:
          type:
          - number
          - 'null'
        classes:
          type: object
          description: How often each label was given, the most first.
          additionalProperties:
            type: integer
        objects_per_image:
          type:
          - object
          - 'null'
          description: 'Of a detector: the mean boxes of each class.'
          additionalProperties:
            type: number
        other_classes:
          type: integer
          description: Labels that were given after about 550 others in the period.
        confidence:
          type:
          - number
          - 'null'
          description: The mean probability of the answers.
        unknown_share:
          type:
          - number
          - 'null'
          description: Null if the model cannot tell.
        captured:
          type: integer
          description: Photos.
        not_captured:
          type: integer
          description: Photos that were wanted, but were over a cap, or could not be stored in time.
        disagreed:
          type: integer
          description: 'Of a shadow: the predictions whose labels or boxes were not the live model''s.'
        shed:
          type: integer
          description: 'Of a shadow: the photos that it was spared, under load.'
      required:
      - captured
      - classes
      - confidence
      - disagreed
      - error_codes
      - errors
      - mean_ms
      - median_ms
      - model
      - not_captured
      - objects_per_image
      - other_classes
      - p95_ms
      - predictions
      - requests
      - shadow_of
      - shed
      - start
      - unknown_share
    CaptureHealth:
      type: object
      properties:
        inbox:
          type: string
        photos:
          type: integer
          description: Captured from the live model's traffic.
        unlabelled:
          type: integer
          description: Of those.
        new_labels:
          type: integer
          description: People's labels that the next retraining will learn from.
        drifted:
          type: array
          description: The ids of up to 24 images that showed a drift, the newest first.
          items:
            type: string
      required:
      - drifted
      - inbox
      - new_labels
      - photos
      - unlabelled
    ShadowHealth:
      type: object
      properties:
        model:
          type: string
        traffic:
          $ref: '#/components/schemas/Period'
        waiting:
          type: integer
          description: The photos that it has yet to answer.
        disagreement:
          type:
          - number
          - 'null'
          description: The share of its predictions whose answer was not the live model's.
        unlabelled:
          type: integer
          description: The captured disagreements that await a person's label.
        evidence:
          description: From the labelled ones. Better or worse decides a promotion with if_better.
          anyOf:
          - $ref: '#/components/schemas/Evidence'
          - type: 'null'
      required:
      - disagreement
      - evidence
      - model
      - traffic
      - unlabelled
      - waiting
    EndpointHealth:
      type: object
      properties:
        model:
          type: string
        status:
          type: string
          description: too_few, steady or drifting.
        since:
          type:
          - string
          - 'null'
          format: date-time
          description: When the keeper first found this status.
        reasons:
          type: array
          description: What has drifted, for people. Empty unless it is drifting.
          items:
            type: string
        notes:
          type: array
          description: What else has changed, such as the mix of classes, or why there are too few.
          items:
            type: string
        cannot_tell:
          type: array
          description: What drift cannot show, for a model with weak features or no references.
          items:
            type: string
        accepted_at:
          type:
          - string
          - 'null'
          format: date-time
          description: When traffic was last accepted as normal.
        predictions:
          type: integer
          description: That the live model has made at this endpoint.
        recent:
          type: integer
          description: The latest of those, which the status is about.
        traffic:
          $ref: '#/components/schemas/Period'
        accuracy:
          description: By the latest labels. Its split is random, volunteered or complaints.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        accuracy_note:
          type:
          - string
          - 'null'
          description: What that score means, for people.
        unconfirmed_feedback:
          type: integer
          description: Recent feedback from predict-only keys, which nobody has confirmed.
        capture:
          description: Null with no inbox.
          anyOf:
          - $ref: '#/components/schemas/CaptureHealth'
          - type: 'null'
        retraining_error:
          description: Why the last retraining or its promotion failed, or was not queued.
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        shadow:
          anyOf:
          - $ref: '#/components/schemas/ShadowHealth'
          - type: 'null'
      required:
      - accepted_at
      - accuracy
      - accuracy_note
      - cannot_tell
      - capture
      - model
      - notes
      - predictions
      - reasons
      - recent
      - retraining_error
      - shadow
      - since
      - status
      - traffic
      - unconfirmed_feedback
    PeriodList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Period'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    FeedbackRequest:
      type: object
      properties:
        prediction:
          type: string
          minLength: 1
          maxLength: 200
          description: The `id` of one of this endpoint's predictions, however old.
        label:
          description: The true label, or a list. It may be a new class.
        boxes:
          type: array
          maxItems: 2000
          description: 'For a detector, in place of `label`: all the true boxes, or an empty list.'
          items:
            $ref: '#/components/schemas/BoxRequest'
        random:
          type: boolean
          description: Whether the app picked this prediction at random, and not because it was wrong.
      required:
      - prediction
      additionalProperties: false
    Feedback:
      type: object
      properties:
        prediction:
          type: string
        labels:
          type: array
          description: As the model spells them.
          items:
            type: string
        right:
          type:
          - boolean
          - 'null'
          description: 'Whether the model gave exactly these. Of a detector: as many boxes of each class, at its
            own thresholds. Null with a crowd or a difficult box.'
        new_classes:
          type: array
          description: Those that the model lacks, which may be misspelt.
          items:
            type: string
        counted:
          type: boolean
          description: Whether it counts towards accuracy. A predict-only key's does once a person confirms it.
        photo:
          type: string
          description: captured, awaited if the API may still hold it in memory, or not_kept.
      required:
      - counted
      - labels
      - new_classes
      - photo
      - prediction
      - right
    RetrainRequest:
      type: object
      properties:
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: A backbone's name, or a model's id to continue from. A task or a preset may change the default.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME.'
        runtime:
          type: string
          enum:
          - torch
          - ipex
          description: The framework that trains.
        preset:
          type: string
          enum:
          - fast
          - balanced
          - accurate
          - small
          - plain
          description: Fills in the options that are left out.
        teacher:
          type: string
          minLength: 1
          maxLength: 200
          description: A model of the same classes, whose answers this one learns too.
        inbox:
          type: string
          minLength: 1
          maxLength: 200
          description: 'With a teacher: the inbox whose unlabelled photos it answers. By default, the dataset''s.'
        unlabelled_images:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 200000
          description: The most of those to learn from. By default 5,000.
        strategy:
          type: string
          enum:
          - auto
          - head
          - top
          - full
          description: 'What trains: the head, the last stage too, or every layer.'
        epochs:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Passes over the training split.
        batch_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 4096
          description: Images in each step.
        learning_rate:
          type:
          - number
          - 'null'
          minimum: 1.0e-08
          maximum: 10.0
          description: The peak learning rate.
        optimizer:
          type: string
          enum:
          - auto
          - adamw
          - adam
          - sgd
          description: The optimizer. sgd has Nesterov momentum.
        weight_decay:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 1.0
          description: Pulls the weights towards zero, against overfitting.
        label_smoothing:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 0.9
          description: The share of each label that is spread over all classes. By default 0.1.
        image_size:
          type:
          - integer
          - 'null'
          minimum: 32
          maximum: 1024
          description: The side of the square that images are resized to.
        tile_size:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 100000
          description: 'For anomaly and detection: a tile''s side, in the photo''s pixels, or 0 for no tiles. By
            default, auto.'
        normal_class:
          type: string
          minLength: 1
          maxLength: 500
          description: The class of good parts. All others are faults. By default, the dataset's.
        false_alarm_rate:
          type:
          - number
          - 'null'
          minimum: 0.0001
          maximum: 0.5
          description: The share of good parts to flag. For the task anomaly, 0.05 by default.
        miss_cost:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: How many false alarms are as bad as one missed fault. It fits the line.
        convert_to_srgb:
          type:
          - boolean
          - 'null'
          description: Apply each image's colour profile. True by default, or as in the model that is continued.
        augmentation:
          type: string
          enum:
          - auto
          - none
          - flip
          - crop
          - crop_flip
          - plain
          description: Random changes to the images. With any but none, frozen layers run in every epoch.
        head:
          type: string
          enum:
          - auto
          - linear
          - mlp
          description: One linear layer, or the plain recipe's two.
        precision:
          type: string
          enum:
          - auto
          - fp32
          - bf16
          - fp16
          description: The number format to train in. auto takes the fastest that the device has.
        class_weighting:
          type: string
          enum:
          - auto
          - none
          - balanced
          description: With balanced, each class counts alike in the loss.
        cache_features:
          type:
          - boolean
          - 'null'
          description: Run frozen layers once, and keep their outputs.
        skip_last_blocks:
          type:
          - boolean
          - 'null'
          description: Leave out resnet50's last two blocks. With top, a probe of the data decides by default.
        early_stopping:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Stop after this many epochs with no better validation score, and keep the best.
        time_budget_seconds:
          type:
          - number
          - 'null'
          minimum: 5.0
          maximum: 31536000.0
          description: Fit the plan and the schedule to run for this long.
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed on the same CPU gives the same weights.
        try_candidates:
          type:
          - boolean
          - 'null'
          description: Try the defaults, and the model with each strategy, and keep the best.
        allow_missing_classes:
          type: boolean
          description: Promote it even if it lacks some of the live model's classes.
        device_count:
          type: integer
          minimum: 1
          maximum: 256
          description: How many devices train it together, each on a part of every batch.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      additionalProperties: false
    Artifact:
      type: object
      properties:
        name:
          type: string
        size:
          type: integer
          description: In bytes.
        sha256:
          type: string
      required:
      - name
      - sha256
      - size
    ArtifactList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Artifact'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    SweepRequest:
      type: object
      properties:
        trials:
          type: integer
          minimum: 1
          maximum: 200
          description: How many jobs to train. By default 12, or each combination of lists.
        search:
          type: object
          description: "For each option to search, a list of values, or {\"low\": \u2026, \"high\": \u2026} with\
            \ an optional \"log\": true. By default, a space around the defaults."
          additionalProperties: {}
        prune:
          type: boolean
          description: Stop a trial early if it is behind the others. Default true.
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id.
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: A backbone's name, or a model's id to continue from. A task or a preset may change the default.
            Default resnet50.
        device:
          type: string
          pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
          description: 'Where the job runs: auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1,
            or worker:NAME. Default auto.'
        runtime:
          type: string
          enum:
          - torch
          - ipex
          description: The framework that trains. Default torch.
        preset:
          type: string
          enum:
          - fast
          - balanced
          - accurate
          - small
          - plain
          description: Fills in the options that are left out. Default balanced.
        teacher:
          type: string
          minLength: 1
          maxLength: 200
          description: A model of the same classes, whose answers this one learns too.
        inbox:
          type: string
          minLength: 1
          maxLength: 200
          description: 'With a teacher: the inbox whose unlabelled photos it answers. By default, the dataset''s.'
        unlabelled_images:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 200000
          description: The most of those to learn from. By default 5,000.
        strategy:
          type: string
          enum:
          - auto
          - head
          - top
          - full
          description: 'What trains: the head, the last stage too, or every layer. Default auto.'
        epochs:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 10000
          description: Passes over the training split.
        batch_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 4096
          description: Images in each step.
        learning_rate:
          type:
          - number
          - 'null'
          minimum: 1.0e-08
          maximum: 10.0
          description: The peak learning rate.
        optimizer:
          type: string
          enum:
          - auto
          - adamw
          - adam
          - sgd
          description: The optimizer. sgd has Nesterov momentum. Default auto.
        weight_decay:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 1.0
          description: Pulls the weights towards zero, against overfitting.
        label_smoothing:
          type:
          - number
          - 'null'
          minimum: 0.0
          maximum: 0.9
          description: The share of each label that is spread over all classes. By default 0.1.
        image_size:
          type:
          - integer
          - 'null'
          minimum: 32
          maximum: 1024
          description: The side of the square that images are resized to.
        tile_size:
          type:
          - integer
          - 'null'
          minimum: 0
          maximum: 100000
          description: 'For anomaly and detection: a tile''s side, in the photo''s pixels, or 0 for no tiles. By
            default, auto.'
        normal_class:
          type: string
          minLength: 1
          maxLength: 500
          description: The class of good parts. All others are faults. By default, the dataset's.
        false_alarm_rate:
          type:
          - number
          - 'null'
          minimum: 0.0001
          maximum: 0.5
          description: The share of good parts to flag. For the task anomaly, 0.05 by default.
        miss_cost:
          type:
          - number
          - 'null'
          minimum: 0.01
          maximum: 100000.0
          description: How many false alarms are as bad as one missed fault. It fits the line.
        convert_to_srgb:
          type:
          - boolean
          - 'null'
          description: Apply each image's colour profile. True by default, or as in the model that is continued.
        augmentation:
          type: string
          enum:
          - auto
          - none
          - flip
          - crop
          - crop_flip
          - plain
          description: Random changes to the images. With any but none, frozen layers run in every epoch. Default
            auto.
        head:
          type: string
          enum:
          - auto
          - linear
          - mlp
          description: One linear layer, or the plain recipe's two. Default auto.
        precision:
          type: string
          enum:
          - auto
          - fp32
          - bf16
          - fp16
          description: The number format to train in. auto takes the fastest that the device has. Default auto.
        class_weighting:
          type: string
          enum:
          - auto
          - none
          - balanced
          description: With balanced, each class counts alike in the loss. Default auto.
        cache_features:
          type:
          - boolean
          - 'null'
          description: Run frozen layers once, and keep their outputs.
        skip_last_blocks:
          type:
          - boolean
          - 'null'
          description: Leave out resnet50's last two blocks. With top, a probe of the data decides by default.
        early_stopping:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Stop after this many epochs with no better validation score, and keep the best.
        time_budget_seconds:
          type:
          - number
          - 'null'
          minimum: 5.0
          maximum: 31536000.0
          description: Fit the plan and the schedule to run for this long.
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed on the same CPU gives the same weights. Default 0.
        try_candidates:
          type:
          - boolean
          - 'null'
          description: Try the defaults, and the model with each strategy, and keep the best.
        endpoint:
          type: string
          pattern: ^(?!model_)[A-Za-z0-9][A-Za-z0-9._-]{0,62}$
          description: An endpoint to promote the model to, if it is better. A new name makes one.
        allow_missing_classes:
          type: boolean
          description: Promote it even if it lacks some of the live model's classes.
        device_count:
          type: integer
          minimum: 1
          maximum: 256
          description: How many devices train it together, each on a part of every batch. Default 1.
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
        max_wait_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail if the job is queued for this long at a stretch.
        max_run_seconds:
          type:
          - number
          - 'null'
          minimum: 1.0
          maximum: 31536000.0
          description: Fail once its attempts have run for this long in all.
        metadata:
          type: object
          description: Any JSON object, returned as given.
          additionalProperties: {}
        webhook:
          description: A `url` to tell when the job ends, and a `secret`.
          $ref: '#/components/schemas/WebhookRequest'
      required:
      - dataset
      additionalProperties: false
    SweepTrial:
      type: object
      properties:
        validation_score:
          description: The score to choose among models by.
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        validation_top1:
          type:
          - number
          - 'null'
          description: Of classification.
        validation_mean_average_precision:
          type:
          - number
          - 'null'
          description: Of multi_label.
        validation_images:
          type:
          - integer
          - 'null'
        validation_interval:
          type:
          - array
          - 'null'
          description: Of `validation_top1`.
          items:
            type: number
        number:
          type: integer
          description: From 1.
        job:
          type: string
          description: For the best trial, this becomes the job that makes its model.
        status:
          type: string
          description: Its job's, until it has trained. Then succeeded, whatever becomes of its final.
        model:
          type: string
          description: What it started from. With candidates, that of the one which it kept.
        options:
          type: object
          description: Its value of each searched option.
          additionalProperties: {}
        pruned:
          type: boolean
          description: It was stopped early, as hopeless. Its score is that of its last epoch.
        epochs:
          type:
          - integer
          - 'null'
          description: That it trained for. This and its score are null until it has stopped training.
        validation_loss:
          type:
          - number
          - 'null'
          description: Calibrated, and so null if it was pruned. It breaks a tie.
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
      required:
      - epochs
      - error
      - job
      - model
      - number
      - options
      - pruned
      - status
      - validation_images
      - validation_interval
      - validation_loss
      - validation_mean_average_precision
      - validation_score
      - validation_top1
    SweepBest:
      type: object
      properties:
        job:
          type: string
        model:
          type:
          - string
          - 'null'
          description: Null until the sweep has succeeded.
      required:
      - job
      - model
    Sweep:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - paused
          - succeeded
          - failed
          - cancelled
        spec:
          description: What was asked for, apart from the search.
          $ref: '#/components/schemas/JobSpec'
        search:
          type:
          - object
          - 'null'
          description: The default space is null until the first trial has its plan.
          additionalProperties: {}
        total_trials:
          type: integer
        prune:
          type: boolean
        trials:
          type: array
          description: Those that have been made so far.
          items:
            $ref: '#/components/schemas/SweepTrial'
        best:
          description: On validation. Until the sweep ends, the best so far.
          anyOf:
          - $ref: '#/components/schemas/SweepBest'
          - type: 'null'
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        metadata:
          type: object
          additionalProperties: {}
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - best
      - created_at
      - created_by
      - error
      - finished_at
      - id
      - metadata
      - prune
      - search
      - spec
      - status
      - total_trials
      - trials
    SweepList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Sweep'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    ComparisonRequest:
      type: object
      properties:
        dataset:
          type: string
          minLength: 1
          maxLength: 200
          description: A dataset's id.
        model:
          type: string
          minLength: 1
          maxLength: 200
          description: A backbone's name, or a model's id. Default resnet50.
        preset:
          type: string
          enum:
          - balanced
          - plain
          description: With plain, each step is one of the plain recipe. Default balanced.
        strategy:
          type: string
          enum:
          - head
          - top
          - full
          description: What trains. By default, every layer.
        steps:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000000
          description: The steps to time. By default 30, or 1,500 from scratch.
        epochs:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 1000
          description: Passes over the training split, in place of steps.
        batch_size:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 4096
          description: Images in each step.
        image_size:
          type:
          - integer
          - 'null'
          minimum: 32
          maximum: 1024
          description: The side of the square that images are resized to.
        learning_rate:
          type:
          - number
          - 'null'
          minimum: 1.0e-08
          maximum: 10.0
          description: The peak learning rate.
        seed:
          type: integer
          minimum: 0
          maximum: 4294967295
          description: The same seed on the same CPU gives the same weights. Default 0.
        evaluation_images:
          type: integer
          minimum: 1
          maximum: 1000000
          description: The most held-out images to measure accuracy on. Default 1000.
        devices:
          type: array
          minItems: 1
          maxItems: 64
          description: Each is auto, a kind (cpu, cuda, xpu, directml, mps), a card such as cuda:1, or worker:NAME.
            Each worker that it names gets rows. By default, all.
          items:
            type: string
            pattern: ^(auto|cpu|(cuda|xpu|directml|mps)(:(0|[1-9][0-9]?))?|worker:[A-Za-z0-9_.-]{1,64})$
            description: ''
        runtimes:
          type: array
          minItems: 1
          maxItems: 64
          description: By default, all online that can run the model.
          items:
            type: string
            enum:
            - torch
            - ipex
            - tensorflow
            - tensorflow-directml
            - mindspore
            description: ''
        precisions:
          type: array
          minItems: 1
          maxItems: 64
          description: By default, fp32 and each device's best.
          items:
            type: string
            enum:
            - fp32
            - bf16
            - fp16
            description: ''
        priority:
          type: integer
          minimum: -100
          maximum: 100
          description: A higher one starts first, but stops no running job. Default 0.
      required:
      - dataset
      additionalProperties: false
    ComparisonRow:
      type: object
      properties:
        number:
          type: integer
          description: From 1.
        job:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - paused
          - succeeded
          - failed
          - cancelled
        worker:
          type: string
        device:
          type: string
        device_name:
          type: string
        runtime:
          type: string
        precision:
          type: string
        steps:
          type:
          - integer
          - 'null'
        warm_up_steps:
          type:
          - integer
          - 'null'
        warm_up_ms:
          type:
          - number
          - 'null'
          description: All of them together.
        step_ms_p50:
          type:
          - number
          - 'null'
        step_ms_p95:
          type:
          - number
          - 'null'
        images_per_second:
          type:
          - number
          - 'null'
          description: In the median step.
        speedup:
          type:
          - number
          - 'null'
          description: Its images a second over the baseline's.
        peak_memory_bytes:
          type:
          - integer
          - 'null'
        matrix_tflops:
          type:
          - number
          - 'null'
          description: Of a large product, in the row's precision.
        busy_cores:
          type:
          - number
          - 'null'
          description: Set if other work disturbed its host.
        first_loss:
          type:
          - number
          - 'null'
        final_loss:
          type:
          - number
          - 'null'
          description: The mean over the last fifth of the steps.
        score:
          anyOf:
          - $ref: '#/components/schemas/Score'
          - type: 'null'
        top1:
          type:
          - number
          - 'null'
        evaluation_images:
          type:
          - integer
          - 'null'
        loss_departs:
          type: boolean
          description: From the reference's. Such a row is never the fastest.
        departure:
          type:
          - string
          - 'null'
          description: How, in words.
        cpu_fallbacks:
          type: array
          items:
            type: string
        error:
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
        split:
          type:
          - string
          - 'null'
          description: Where top1 was measured.
        top1_interval:
          type:
          - array
          - 'null'
          items:
            type: number
      required:
      - busy_cores
      - cpu_fallbacks
      - departure
      - device
      - device_name
      - error
      - evaluation_images
      - final_loss
      - first_loss
      - images_per_second
      - job
      - loss_departs
      - matrix_tflops
      - number
      - peak_memory_bytes
      - precision
      - runtime
      - score
      - speedup
      - split
      - status
      - step_ms_p50
      - step_ms_p95
      - steps
      - top1
      - top1_interval
      - warm_up_ms
      - warm_up_steps
      - worker
    Comparison:
      type: object
      properties:
        id:
          type: string
        status:
          type: string
          enum:
          - queued
          - running
          - paused
          - succeeded
          - failed
          - cancelled
        dataset:
          type: string
        model:
          type: string
        rows:
          type: array
          items:
            $ref: '#/components/schemas/ComparisonRow'
        reference:
          type:
          - integer
          - 'null'
          description: The row that losses are checked against.
        baseline:
          type:
          - integer
          - 'null'
          description: The row that speed is measured against.
        fastest:
          type:
          - integer
          - 'null'
          description: Of the rows whose loss does not depart.
        disturbed:
          type: boolean
          description: A row's host was busy, so `fastest` is not reliable.
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        finished_at:
          type:
          - string
          - 'null'
          format: date-time
      required:
      - baseline
      - created_at
      - created_by
      - dataset
      - disturbed
      - fastest
      - finished_at
      - id
      - model
      - reference
      - rows
      - status
    ComparisonList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Comparison'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Backbone:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        weights:
          type:
          - string
          - 'null'
          description: timm's name for them. Null for a network that trains from scratch.
        license:
          type: string
          description: Of the weights.
        image_size:
          type: integer
        parameters:
          type: integer
          description: Without the classifier.
        gflop:
          type: number
          description: Of one image's forward pass.
        download_bytes:
          type: integer
          description: Roughly.
      required:
      - description
      - download_bytes
      - gflop
      - image_size
      - license
      - name
      - parameters
      - weights
    BackboneList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Backbone'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Device:
      type: object
      properties:
        id:
          type: string
          description: As a job's `device` names it.
        kind:
          type: string
        name:
          type: string
        memory_bytes:
          type:
          - integer
          - 'null'
          description: Null where the device does not tell.
        precisions:
          type: array
          items:
            type: string
        best_precision:
          type: string
          description: What `auto` becomes.
        versions:
          type: object
          additionalProperties:
            type: string
      required:
      - best_precision
      - id
      - kind
      - memory_bytes
      - name
      - precisions
      - versions
    Speed:
      type: object
      properties:
        training_gflops:
          type: number
          description: In training steps of a small network. `auto` prefers the highest.
        matrix_tflops:
          type: number
      required:
      - matrix_tflops
      - training_gflops
    Worker:
      type: object
      properties:
        name:
          type: string
        host:
          type: string
        device:
          $ref: '#/components/schemas/Device'
        runtimes:
          type: array
          items:
            type: string
        inference_devices:
          type: object
          description: OpenVINO's, with their full names.
          additionalProperties:
            type: string
        speed:
          description: Measured as it started, in its best precision.
          $ref: '#/components/schemas/Speed'
        busy:
          type: boolean
        job:
          type:
          - string
          - 'null'
          description: The job that it has in hand, if that is of your project.
        queue:
          type: array
          description: The next 20 of your queued jobs that it could take.
          items:
            type: string
        started_at:
          type: string
          format: date-time
        queue_length:
          type: integer
          description: How many of your queued jobs it could take.
      required:
      - busy
      - device
      - host
      - inference_devices
      - job
      - name
      - queue
      - queue_length
      - runtimes
      - speed
      - started_at
    WorkerList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Worker'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    KeyRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
          description: Who or what it is for. The audit shows it.
        role:
          type: string
          enum:
          - read_write
          - admin
          - read_only
          - labeller
          - predict_only
          description: What it may do. Default read_write.
        endpoint:
          type: string
          minLength: 1
          maxLength: 200
          description: The name of the one endpoint that a predict_only key may call.
      required:
      - name
      additionalProperties: false
    NewKey:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        project:
          type: string
        role:
          type: string
          description: One of read_write, admin, read_only, labeller, predict_only.
        endpoint:
          type:
          - string
          - 'null'
          description: The only one that a predict_only key may call.
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
        secret:
          type: string
          description: The key itself. Only its hash is stored, so no other answer has it.
      required:
      - created_at
      - created_by
      - endpoint
      - id
      - name
      - project
      - role
      - secret
    Key:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        project:
          type: string
        role:
          type: string
          description: One of read_write, admin, read_only, labeller, predict_only.
        endpoint:
          type:
          - string
          - 'null'
          description: The only one that a predict_only key may call.
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: 'The name of the key that made it: first for TRAINDOCK_API_KEY. Null if it is from release
            0.1.0.'
      required:
      - created_at
      - created_by
      - endpoint
      - id
      - name
      - project
      - role
    KeyList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/Key'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Usage:
      type: object
      properties:
        bytes:
          type: integer
        bytes_by_kind:
          type: object
          description: datasets, inboxes, models, jobs and uploads.
          additionalProperties:
            type: integer
        device_seconds:
          type: number
          description: Of every attempt, including those of deleted jobs. Waiting does not count.
        seconds_by_device:
          type: object
          additionalProperties:
            type: number
      required:
      - bytes
      - bytes_by_kind
      - device_seconds
      - seconds_by_device
    AuditMention:
      type: object
      properties:
        id:
          type: string
        kind:
          type: string
          description: Such as dataset, key or train job.
        name:
          type:
          - string
          - 'null'
          description: 'Its latest, even if it has been deleted. A dataset''s has its version: pets v2.'
        deleted:
          type: boolean
      required:
      - deleted
      - id
      - kind
      - name
    AuditEntry:
      type: object
      properties:
        id:
          type: string
        created_at:
          type: string
          format: date-time
        created_by:
          type:
          - string
          - 'null'
          description: The key's name. It is operator for `traindock-server keys`.
        key:
          type:
          - string
          - 'null'
          description: The key's id. Null for the operator, and for what a job did on a key's behalf.
        action:
          type: string
          description: The route's operationId, or create_model, fill_inbox or move_endpoint.
        path:
          type:
          - string
          - 'null'
          description: Of the request.
        records:
          type: array
          description: The ids of those created, changed or deleted, and of those that they use.
          items:
            type: string
        mentions:
          type: array
          description: Those of `records` that have routes of their own.
          items:
            $ref: '#/components/schemas/AuditMention'
        summary:
          type:
          - string
          - 'null'
          description: What changed, for people.
        outcome:
          type: string
          description: 'Of the dataset, job or sweep that it began: pending, succeeded, failed or cancelled.'
        error:
          description: Why that failed.
          anyOf:
          - $ref: '#/components/schemas/Failure'
          - type: 'null'
      required:
      - action
      - created_at
      - created_by
      - error
      - id
      - key
      - mentions
      - outcome
      - path
      - records
      - summary
    AuditEntryList:
      type: object
      properties:
        data:
          type: array
          items:
            $ref: '#/components/schemas/AuditEntry'
        has_more:
          type: boolean
      required:
      - data
      - has_more
    Health:
      type: object
      properties:
        status:
          type: string
        version:
          type: string
      required:
      - status
      - version
  responses:
    UNPROCESSABLE_ENTITY:
      description: Unprocessable Entity
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    DEFAULT_ERROR:
      description: Default error response
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    apiKey:
      type: http
      scheme: bearer
